# Goldthread on a lab's server. docs/deployment.md says how to start it, and what to put in `.env`.
name: goldthread

x-goldthread: &goldthread
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgresql://goldthread@database:5432/goldthread
    PGPASSWORD: ${POSTGRES_PASSWORD:?put a password of your own in .env}
    CELERY_BROKER_URL: redis://:${BROKER_PASSWORD:?put a password of letters and digits in .env}@broker:6379/0
    GOLDTHREAD_URL: ${GOLDTHREAD_URL:-}
    GOLDTHREAD_ALLOW_HOSTS: ${GOLDTHREAD_ALLOW_HOSTS:-}
    GOLDTHREAD_CORENLP_URL: ${GOLDTHREAD_CORENLP_URL:-}
  depends_on:
    database:
      condition: service_healthy
    broker:
      condition: service_healthy

x-health: &health
  interval: 10s
  timeout: 10s
  retries: 6
  start_period: 2m

services:
  web:
    <<: *goldthread
    command: goldthread serve --host 0.0.0.0 --port 8000 --no-worker
    ports:
      - 127.0.0.1:8000:8000 # for the HTTPS proxy on this machine
    volumes:
      - data:/data # the secret key and the daily backups
      - downloads:/cache
    healthcheck:
      <<: *health
      test: [CMD, python, -c, "from http.client import HTTPConnection as C; c = C('127.0.0.1', 8000); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]

  worker:
    <<: *goldthread
    command: goldthread worker
    volumes:
      - downloads:/cache
    healthcheck:
      <<: *health
      test: [CMD-SHELL, 'find "$$GOLDTHREAD_HOME/worker-heartbeat" -mmin -1 | grep -q .']

  database:
    image: postgres:17-trixie
    restart: unless-stopped
    command: postgres -c max_connections=200 -c jit=off
    environment:
      POSTGRES_USER: goldthread
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put a password of your own in .env}
      POSTGRES_INITDB_ARGS: --data-checksums --encoding=UTF8 --locale=C.UTF-8 --locale-provider=icu --icu-locale=en
    shm_size: 256mb
    stop_grace_period: 1m
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      <<: *health
      # Over TCP, because the image's first start runs a passing server on the socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, "5432", --username, goldthread]

  broker:
    image: valkey/valkey:9
    restart: unless-stopped
    # It saves nothing: jobs are in the database.
    command: [valkey-server, --port, "6379", --save, "", --requirepass, "${BROKER_PASSWORD:?}"]
    environment:
      REDISCLI_AUTH: ${BROKER_PASSWORD:?}
    healthcheck:
      <<: *health
      test: [CMD-SHELL, valkey-cli -p 6379 ping | grep -q PONG]

volumes:
  data:
  database:
  downloads:
