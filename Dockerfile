# Run `make package` on Debian 12 first, and then `docker build --tag receiptwatch .`
FROM debian:12-slim
RUN --mount=type=bind,source=dist,target=/dist \
    apt-get update && apt-get install --yes --no-install-recommends /dist/receiptwatch_*.deb \
    && rm -rf /var/lib/apt/lists/* \
    && install --directory --owner 10001 --group 10001 /var/lib/receiptwatch
USER 10001:10001
WORKDIR /var/lib/receiptwatch
ENTRYPOINT ["receiptwatch"]
