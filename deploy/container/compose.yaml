# The server, with HAProxy for TLS. It needs KNOLL_URL and KNOLL_TOKEN, and knoll.pem beside this file.

services:
  server:
    build:
      context: ../..
      dockerfile: deploy/container/Dockerfile
      target: server
    # Only the proxy's ports are published.
    command:
      ["--listen", "0.0.0.0:7420", "--public-url", "${KNOLL_URL:?give the address that people use}"]
    environment:
      KNOLL_TOKEN: "${KNOLL_TOKEN:?give the token for the server}"
    volumes: ["worlds:/worlds"]
    tmpfs: ["/tmp"]
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

  proxy:
    build:
      context: ../..
      dockerfile: deploy/container/Dockerfile
      target: proxy
    ports: ["80:80", "443:443"]
    depends_on: [server]
    volumes: ["./knoll.pem:/etc/haproxy/knoll.pem:ro"]
    read_only: true
    cap_drop: [ALL]
    # To bind its ports and read the key, and then to stop being root.
    cap_add: [NET_BIND_SERVICE, DAC_OVERRIDE, SETUID, SETGID]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

volumes:
  worlds:
    name: knoll-worlds
