FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo install --locked --path . --root /built

FROM debian:bookworm-slim
RUN useradd --uid 10001 fourinarow && install -d -o fourinarow /data
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /built/bin/fourinarow /usr/local/bin/
USER 10001
WORKDIR /data
VOLUME /data
ENV FOURINAROW_LISTEN=0.0.0.0:8080
EXPOSE 8080
ENTRYPOINT ["fourinarow"]
