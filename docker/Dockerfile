ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
RUN apt-get update && apt-get install --yes --no-install-recommends make
WORKDIR /src
COPY Makefile openapi.yaml ./
COPY core core
COPY api api
COPY server server
RUN make setup build/fiducia CFLAGS=-O2 LDFLAGS=-s
COPY docker/gather.sh LICENSE ./
RUN ./gather.sh build/fiducia /image

FROM scratch
ARG VERSION=unknown
ARG REVISION=unknown
LABEL org.opencontainers.image.title="Fiducia" \
      org.opencontainers.image.description="Local false discovery rates and intervals over HTTP" \
      org.opencontainers.image.licenses="GPL-3.0-or-later" \
      org.opencontainers.image.version="${VERSION}" \
      org.opencontainers.image.revision="${REVISION}"
COPY --from=build /image /
USER 65532:65532
# Both IPv6 and IPv4, or whichever there is.
ENV FIDUCIA_HOST=::
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s CMD ["/fiducia", "--health-check"]
ENTRYPOINT ["/fiducia"]
