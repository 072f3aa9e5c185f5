# kgcomp beside the official Neo4j image. docs/server.md shows how to run it.
name: kgcomp

x-client: &client
  init: true
  user: ${KGCOMP_USER:-1000:1000}
  depends_on:
    neo4j:
      condition: service_healthy
  environment:
    KGCOMP_NEO4J_URI: bolt://neo4j:7687
    KGCOMP_NEO4J_PASSWORD: ${KGCOMP_NEO4J_PASSWORD:?Set KGCOMP_NEO4J_PASSWORD to a password of 8 or more characters}
  volumes:
    - downloads:/data
    - ${KGCOMP_FILES:-${PWD}}:/files

services:
  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    stop_grace_period: 2m
    environment:
      NEO4J_AUTH: neo4j/${KGCOMP_NEO4J_PASSWORD:?Set KGCOMP_NEO4J_PASSWORD to a password of 8 or more characters}
      NEO4J_server_memory_heap_max__size: ${KGCOMP_HEAP:-2g}
      NEO4J_server_memory_pagecache_size: 1g
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - graph:/data
    healthcheck:
      # Neo4j opens its ports once the database is up, so this needs no password.
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/7687"]
      interval: 5s
      retries: 36

  kgcomp:
    <<: *client
    build:
      context: ..
      dockerfile: docker/Dockerfile

  kgcomp-gpu:
    <<: *client
    profiles: [gpu]
    build:
      context: ..
      dockerfile: docker/Dockerfile
      args:
        TORCH: cu128
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: 1
              capabilities: [gpu]

volumes:
  graph:
  downloads:
