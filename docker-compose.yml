# One server on http://localhost:8080/:   docker compose up
# Three nodes on http://localhost:8081/:  docker compose --profile cluster up balancer
#
# Only those two ports are published. Set POSTGRES_PASSWORD, in letters and digits, before the first start.

x-postgres: &postgres
  image: postgres:17
  restart: unless-stopped
  environment:
    POSTGRES_USER: igroteka
    POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-igroteka}
  healthcheck:
    # Over TCP, as the image's first start runs a temporary server on the Unix socket alone.
    test: [CMD, pg_isready, --host, 127.0.0.1, --username, igroteka]
    interval: 2s
    retries: 30

x-node: &node
  build: .
  profiles: [cluster]
  restart: unless-stopped
  networks: [cluster]
  environment:
    DATABASE_URL: postgres://igroteka:${POSTGRES_PASSWORD:-igroteka}@cluster-postgres/igroteka
    IGROTEKA_NATS: nats://nats:4222
    IGROTEKA_TRUSTED_PROXY: 172.30.80.2/32
  depends_on:
    cluster-postgres: { condition: service_healthy }
    nats: { condition: service_started }

services:
  server:
    build: .
    restart: unless-stopped
    ports: ["8080:8080"]
    environment:
      DATABASE_URL: postgres://igroteka:${POSTGRES_PASSWORD:-igroteka}@postgres/igroteka
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    <<: *postgres
    volumes: ["postgres:/var/lib/postgresql/data"]

  # The cluster has a database of its own, since a server without NATS will not share one.
  cluster-postgres:
    <<: *postgres
    profiles: [cluster]
    networks: [cluster]
    volumes: ["cluster-postgres:/var/lib/postgresql/data"]

  nats:
    image: nats:2
    profiles: [cluster]
    restart: unless-stopped
    networks: [cluster]

  node1: *node
  node2: *node
  node3: *node

  balancer:
    image: nginx:1.28
    profiles: [cluster]
    restart: unless-stopped
    ports: ["8081:8080"]
    networks:
      cluster: { ipv4_address: 172.30.80.2 }
    volumes: ["./deploy/balancer.conf:/etc/nginx/conf.d/default.conf:ro"]
    depends_on: [node1, node2, node3]

networks:
  cluster:
    ipam:
      # The balancer's address lies outside the range that Docker hands out.
      config: [{ subnet: 172.30.80.0/24, ip_range: 172.30.80.128/25, gateway: 172.30.80.1 }]

volumes:
  postgres:
  cluster-postgres:
