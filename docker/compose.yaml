---
# docker compose --file docker/compose.yaml up
services:
  fiducia:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    image: fiducia
    pull_policy: build  # Otherwise Compose first asks a registry for an image of that name.
    ports:
      - "127.0.0.1:8080:8080"
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    mem_limit: 4g  # Requests get half.
    stop_grace_period: 125s  # Longer than --timeout, so that work in flight can finish.
    restart: unless-stopped
