# Neo4j in Docker, in place of the server that Citescout runs by itself. See docs/neo4j.md.
#
#   export NEO4J_PASSWORD=...    (8 characters or more, without a slash)
#   docker compose up --detach --wait
#   export NEO4J_URI=bolt://127.0.0.1:7687
services:
  neo4j:
    image: neo4j:5.26.30-community
    restart: unless-stopped
    stop_grace_period: 2m
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - graph:/data
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to a password of 8 characters or more}
      NEO4J_server_default__advertised__address: 127.0.0.1
      NEO4J_server_memory_pagecache_size: 1G
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; base-uri 'none';
        object-src 'none'; frame-ancestors 'none'; connect-src 'self' ws://127.0.0.1:7687
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
      NEO4J_db_tx__log_preallocate: "false"
    healthcheck:
      # cypher-shell reads the password from its environment, which keeps it out of the process list.
      test:
        - CMD-SHELL
        - NEO4J_USERNAME=neo4j NEO4J_PASSWORD="$${NEO4J_AUTH#neo4j/}" cypher-shell "RETURN 1"
      interval: 15s
      timeout: 15s
      retries: 5
      start_period: 2m

volumes:
  graph:
