# Playbench on PostgreSQL and Redis. See docs/hosting.md.
x-playbench: &playbench
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://playbench@postgres/playbench
    PGPASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD=a-long-secret in a file named .env}
    REDIS_URL: redis://redis/0
    PLAYBENCH_PUBLIC_URL: ${PLAYBENCH_PUBLIC_URL:-}
  # The secret key and the card images, which every process shares.
  volumes: [data:/data]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

services:
  web:
    <<: *playbench
    command: [playbench, serve, --host, 0.0.0.0, --port, "8000", --workers, "0"]
    ports: ["${PLAYBENCH_PORT:-8000}:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      start_period: 60s

  worker:
    <<: *playbench
    command: [playbench, worker]
    healthcheck:
      test: [CMD, playbench, manage, shell, --no-imports, --command, "from config.health import runs_here; assert runs_here()"]
      interval: 60s
      start_period: 60s

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: playbench
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD=a-long-secret in a file named .env}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, playbench]
      interval: 5s

  # It holds only hints, so it keeps nothing on disk.
  redis:
    image: redis:8
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  postgres:
