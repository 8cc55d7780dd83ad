# From the top of the project: docker build -f deploy/container/Dockerfile -t palestra:0.1.0 .
FROM debian:12.12-slim AS build
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl \
    && rm -rf /var/lib/apt/lists/*
ENV PALESTRA_DEPS=/opt/palestra
WORKDIR /src
# The toolchain has a layer of its own, which outlives changes to the source.
COPY environment.yml ./
COPY cmake/setup.sh cmake/python.yml cmake/development.yml cmake/
RUN root=/src deps="$PALESTRA_DEPS" bash -euo pipefail -c \
    '. cmake/setup.sh; install_missing; install_additions python development'
COPY . .
RUN ./run build palestra
RUN PATH="$PALESTRA_DEPS/env/bin:$PATH" cmake --install build --component program --prefix /installed

FROM debian:12.12-slim
# A new volume takes the owner of the folder that it is mounted on.
RUN groupadd --gid 10001 palestra \
    && useradd --uid 10001 --gid palestra --no-create-home --shell /usr/sbin/nologin palestra \
    && install -d -o palestra /runs /keys /server
COPY --from=build /installed/ /usr/local/
COPY config/*.toml /config/
USER 10001:10001
WORKDIR /
EXPOSE 7700 8080 9464
ENTRYPOINT ["palestra"]
CMD ["--help"]
