# From the top of the project: docker build -f deploy/container/cuda.Dockerfile -t palestra-cuda:0.1.0 .
FROM debian:12.12-slim AS build
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl \
    && rm -rf /var/lib/apt/lists/*
ENV PALESTRA_DEPS=/opt/palestra PALESTRA_CUDA=1
WORKDIR /src
COPY environment.yml ./
COPY cmake/setup.sh cmake/setup-cuda.sh cmake/cuda-toolkit.yml cmake/python.yml cmake/development.yml cmake/
RUN root=/src deps="$PALESTRA_DEPS" bash -euo pipefail -c \
    '. cmake/setup.sh; . cmake/setup-cuda.sh; install_missing; install_additions python development; install_cuda'
COPY . .
RUN ./run build palestra

FROM debian:12.12-slim
RUN groupadd --gid 10001 palestra \
    && useradd --uid 10001 --gid palestra --no-create-home --shell /usr/sbin/nologin palestra \
    && install -d -o palestra /runs /keys
# CUDA's libraries load each other as they run, which an install cannot follow, so their folders come whole.
COPY --from=build /opt/palestra/cuda/packages/nvidia /opt/palestra/cuda/packages/nvidia
COPY --from=build /opt/palestra/cuda/packages/torch/lib /opt/palestra/cuda/packages/torch/lib
COPY --from=build /opt/palestra/env/lib /opt/palestra/env/lib
COPY --from=build /opt/palestra/caf/lib /opt/palestra/caf/lib
COPY --from=build /src/build-cuda/bin/palestra /usr/local/bin/
COPY config/*.toml /config/
# NVIDIA's container runtime reads this, and mounts the host's driver.
ENV NVIDIA_DRIVER_CAPABILITIES=compute,utility
# GKE mounts the driver here instead, and does not tell the loader.
ENV LD_LIBRARY_PATH=/usr/local/nvidia/lib64
USER 10001:10001
WORKDIR /
EXPOSE 7700 9464
ENTRYPOINT ["palestra"]
CMD ["--help"]
