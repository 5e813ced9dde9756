# Build from the repository's root: docker build -f deploy/container/Dockerfile -t knoll .

FROM debian:12-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends make
WORKDIR /source
COPY . .
RUN make install-server DESTDIR=/staged && strip /staged/usr/local/bin/knoll

FROM debian:12-slim AS proxy
RUN apt-get update && apt-get install -y --no-install-recommends haproxy \
    && rm -rf /var/lib/apt/lists/*
COPY deploy/haproxy/single.cfg deploy/haproxy/unavailable.json /etc/haproxy/
# The other container has its service's name, and may come back at another address.
RUN sed -i 's/127.0.0.1:7420/server:7420 resolvers default init-addr none/' /etc/haproxy/single.cfg
CMD ["haproxy", "-db", "-f", "/etc/haproxy/single.cfg"]

FROM debian:12-slim AS server
RUN apt-get update && apt-get install -y --no-install-recommends \
        ca-certificates curl libexpat1 libgeotiff5 libisal2 libjansson4 libjpeg62-turbo \
        liblua5.4-0 libpng16-16 libproj25 libseccomp2 libsqlite3-0 libssl3 libtiff6 libuv1 \
        libwebsockets17 libwebsockets-evlib-uv libxxhash0 libzip4 zlib1g \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 7420 --user-group --home-dir /worlds knoll && install -d -m 700 -o knoll /worlds
COPY --from=build /staged/ /
USER knoll
VOLUME /worlds
EXPOSE 7420
HEALTHCHECK CMD ["curl", "--fail", "--silent", "http://127.0.0.1:7420/healthz"]
# Under compose, /var/tmp cannot be written.
ENV TMPDIR=/tmp
# The link on stdout holds the token, so it is kept out of the container's log, and nobody would
# learn a token that the server made itself.
ENTRYPOINT ["sh", "-c", ": \"${KNOLL_TOKEN:?give the token for the server}\"; exec knoll serve /worlds \"$@\" >/dev/null", "knoll"]
