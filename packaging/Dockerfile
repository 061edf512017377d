# From the top of the repository: docker build -f packaging/Dockerfile -t wheelbot .

FROM rust:1.95.0-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* \
    && install -d -o 10001 -g 10001 /data
COPY --from=build /source/target/release/wheelbot /usr/local/bin/
USER 10001:10001
# The config, the database, and any puzzles or themes.
WORKDIR /data
VOLUME /data
ENTRYPOINT ["wheelbot"]
CMD ["run"]
