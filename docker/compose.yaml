# Neo4j, the command line and a nightly dream. docs/operating.md shows how to use them.
name: neo4j-er

x-client: &client
  build:
    context: ..
    dockerfile: docker/Dockerfile
  init: true
  environment:
    NEO4J_URI: bolt://neo4j:7687
    NEO4J_USERNAME: neo4j
    NEO4J_PASSWORD: ${NEO4J_PASSWORD:?set NEO4J_PASSWORD to 8 or more characters, none of them a slash}
  volumes:
    - models:/home/er/.cache
  depends_on:
    neo4j:
      condition: service_healthy

services:
  neo4j:
    image: neo4j:2026.08.1-community
    restart: unless-stopped
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set NEO4J_PASSWORD to 8 or more characters, none of them a slash}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_fleet__manager_enabled: "false"
      NEO4J_server_fleet__discovery_enabled: "false"
    volumes:
      - data:/data
    healthcheck:
      test: [CMD-SHELL, 'NEO4J_USERNAME=neo4j NEO4J_PASSWORD="$${NEO4J_AUTH#*/}" cypher-shell "RETURN 1"']
      interval: 15s
      timeout: 15s
      start_period: 2m

  # Started only by `docker compose run cli ...`.
  cli:
    <<: *client
    profiles: [cli]

  # Sleeps until 03:00 UTC. A failed dream is logged and tried again the next night.
  dream:
    <<: *client
    restart: unless-stopped
    entrypoint: [sh, -c]
    command:
      - |
        while sleep $$((86400 - ($$(date +%s) - 3 * 3600) % 86400)); do
          neo4j-er dream --tenant "$$1"
        done
      - dream
      - ${NEO4J_ER_DREAM_TENANT:-default}

volumes:
  data:
  models:
