# An image that holds the portable archive. docs/student/install.md says how to run it.
#
#   docker build --file Containerfile --tag labrun .
FROM debian:12-slim AS build
RUN apt-get update && apt-get install --yes --no-install-recommends ca-certificates curl xz-utils
COPY . /source
RUN /source/scripts/package /archive && mkdir /opt/labrun && \
    tar --extract --file /archive/labrun-*.tar.xz --directory /opt/labrun --strip-components 1

FROM debian:12-slim
# `labrun fetch-cublas` needs these.
RUN apt-get update && apt-get install --yes --no-install-recommends ca-certificates curl && \
    rm -rf /var/lib/apt/lists/* && install --directory --mode 777 /workspace
COPY --from=build /opt/labrun /opt/labrun
# With the workspace as its home, what labrun downloads and caches outlives the container.
ENV PATH=/opt/labrun/bin:$PATH HOME=/workspace NVIDIA_DRIVER_CAPABILITIES=compute,utility
USER 1000:1000
WORKDIR /workspace
ENTRYPOINT ["labrun"]
