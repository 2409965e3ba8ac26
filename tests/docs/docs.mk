# What the manual's commands call, beyond curl.
TEST_PACKAGES += jq
