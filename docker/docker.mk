# make test-image   build the image and run the HTTP tests against it

HAS_ENGINE = $(shell docker info >/dev/null 2>&1 && echo yes)
EXTRA_PACKAGES_test-image += $(if $(HAS_ENGINE),,buildah crun mmdebstrap procps)

.PHONY: test-image
test-image: $(BUILD)/tests/http/test_routes
	docker/test-image.sh $(if $(HAS_ENGINE),docker,buildah) $< $(BUILD)/image $(VERSION)
