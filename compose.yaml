# Three replicas on PostgreSQL behind nginx. docs/deployment.md says how to start them.
x-replica: &replica
  build: .
  restart: unless-stopped
  # Longer than a replica takes to drain and to stop its servers.
  stop_grace_period: 30s
  depends_on:
    postgres:
      condition: service_healthy
  environment:
    TOOLYARD_DATABASE_URL: postgres://toolyard:${POSTGRES_PASSWORD:?}@postgres/toolyard
    TOOLYARD_SECRET_KEY: ${TOOLYARD_SECRET_KEY:?}
    TOOLYARD_ADMIN_TOKEN: ${TOOLYARD_ADMIN_TOKEN:?}
    TOOLYARD_PUBLIC_URL: ${TOOLYARD_PUBLIC_URL:-http://localhost:18088}
  # Servers keep their files here, and find them again when the home has moved.
  volumes:
    - data:/data

services:
  replica-1: *replica
  replica-2: *replica
  replica-3: *replica

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: toolyard
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, toolyard]
      interval: 2s
      retries: 30

  nginx:
    image: nginx:1.28
    restart: unless-stopped
    depends_on: [replica-1, replica-2, replica-3]
    ports:
      - 127.0.0.1:18088:80
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/conf.d/default.conf:ro
      - ./deploy/proxy.conf:/etc/nginx/toolyard-proxy.conf:ro

volumes:
  data:
  postgres:
