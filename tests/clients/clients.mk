# What the example clients need. `make test-python ONLY=clients` runs them.
TEST_PACKAGES += pkgconf python3-pandas python3-requests r-cran-httr r-cran-jsonlite
