# A lasting Temporal server for Jarvis, on loopback only, as it has no authentication. See docs/deployment.md.
#
#   docker compose up --wait
#   export TEMPORAL_ADDRESS=127.0.0.1:7233 JARVIS_TEMPORAL_UI=http://127.0.0.1:8233
name: jarvis

x-checked-often: &checked-often
  interval: 5s
  timeout: 5s
  retries: 36

services:
  postgres:
    image: postgres:16
    restart: unless-stopped
    environment:
      POSTGRES_USER: temporal
      POSTGRES_PASSWORD: &password ${POSTGRES_PASSWORD:-temporal}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      <<: *checked-often
      # Over TCP: on a first start, a temporary server answers on the socket and then goes away.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, temporal]

  schema:
    image: &admin-tools temporalio/admin-tools:${TEMPORAL_VERSION:-1.31.0}
    depends_on:
      postgres: { condition: service_healthy }
    environment:
      SQL_PASSWORD: *password
    volumes: &deploy-folder
      - ./deploy:/deploy:ro
    entrypoint: [sh, /deploy/schema.sh]

  temporal:
    image: temporalio/server:${TEMPORAL_VERSION:-1.31.0}
    restart: unless-stopped
    depends_on:
      schema: { condition: service_completed_successfully }
    environment:
      DB: postgres12
      DB_PORT: "5432"
      POSTGRES_SEEDS: postgres
      POSTGRES_USER: temporal
      POSTGRES_PWD: *password
      BIND_ON_IP: 0.0.0.0
      DYNAMIC_CONFIG_FILE_PATH: /deploy/dynamic-config.yaml
      LOG_LEVEL: warn
    volumes: *deploy-folder
    ports:
      - 127.0.0.1:${TEMPORAL_PORT:-7233}:7233
    healthcheck:
      <<: *checked-often
      test: [CMD, nc, -z, 127.0.0.1, "7233"]

  namespace:
    image: *admin-tools
    depends_on:
      temporal: { condition: service_healthy }
    environment: &connection
      TEMPORAL_ADDRESS: temporal:7233
      TEMPORAL_NAMESPACE: &namespace ${TEMPORAL_NAMESPACE:-default}
    volumes: *deploy-folder
    entrypoint: [sh, /deploy/namespace.sh]

  ui:
    image: temporalio/ui:${TEMPORAL_UI_VERSION:-2.49.1}
    restart: unless-stopped
    depends_on:
      namespace: { condition: service_completed_successfully }
    environment:
      TEMPORAL_ADDRESS: temporal:7233
      TEMPORAL_DEFAULT_NAMESPACE: *namespace
    ports:
      - 127.0.0.1:${TEMPORAL_UI_HOST_PORT:-8233}:8080
    healthcheck:
      <<: *checked-often
      test: [CMD, nc, -z, 127.0.0.1, "8080"]

  # For agents that run in this container: `docker compose exec worker jarvis run ...`. Agents on the host need no
  # container, as Jarvis starts their worker beside them. Never mount the host's JARVIS_HOME here: its locks and
  # records name process ids, so each side would take the other's processes for dead.
  worker:
    profiles: [worker]
    build: .
    restart: unless-stopped
    # Reaps the commands that outlive their parents.
    init: true
    depends_on:
      namespace: { condition: service_completed_successfully }
    # The project's owner, so that repairs and undos leave files that the owner can edit.
    user: ${PROJECT_OWNER:-1000:1000}
    working_dir: &project ${PROJECT_DIR:-/set/PROJECT_DIR}
    hostname: container
    environment:
      <<: *connection
      JARVIS_TEMPORAL_UI: http://127.0.0.1:${TEMPORAL_UI_HOST_PORT:-8233}
      ANTHROPIC_API_KEY:
    volumes:
      # At the host's own path, so that paths in findings and logs hold on both sides.
      - { type: bind, source: *project, target: *project, bind: { create_host_path: false } }
      - worker-home:/home/jarvis
    healthcheck:
      interval: 30s
      timeout: 10s
      start_period: 60s
      # `engine` is null until the worker polls for work.
      test: [CMD-SHELL, 'jarvis status --json | grep -q ''"engine":{''']

volumes:
  postgres:
  worker-home:
