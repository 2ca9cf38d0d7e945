# A team's server. The secrets come from a file called .env: see docs/deployment.md.
name: litproj

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # It rotates, as the default does not.

x-litproj: &litproj
  <<: *service
  build: .
  init: true
  env_file: .env # So that models' keys can be set there too.
  environment:
    DATABASE_URL: postgresql://litproj:${POSTGRES_PASSWORD:?set it in .env}@postgresql/litproj
    CELERY_BROKER_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis/0
    LITPROJ_SECRET_KEY: ${LITPROJ_SECRET_KEY:?set it in .env}
    # A proxy on the host reaches the container from the network's gateway.
    LITPROJ_PROXIES: ${LITPROJ_PROXIES:-172.29.86.1}
  depends_on:
    postgresql:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web:
    <<: *litproj
    command: serve --no-worker --host 0.0.0.0
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - data:/data
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.urlopen("http://127.0.0.1:8000/health/?only=database")
      start_period: 1m

  worker:
    <<: *litproj
    command: worker
    deploy:
      replicas: 2

  postgresql:
    <<: *service
    image: postgres:17
    shm_size: 256m
    environment:
      POSTGRES_USER: litproj
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgresql:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username litproj
      interval: 5s
      start_period: 1m

  # It keeps nothing: the database is the record of outstanding work.
  redis:
    <<: *service
    image: redis:7.2
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?set it in .env}"]

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.86.0/24
          gateway: 172.29.86.1

volumes:
  data:
  postgresql:
