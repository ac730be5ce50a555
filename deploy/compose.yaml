# A server, with Prometheus and a Grafana dashboard. docs/deployment.md has the steps.
name: myriad

x-confined: &confined
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: json-file
    options: { max-size: 10m }

services:
  server:
    <<: *confined
    image: ${MYRIAD_IMAGE:-localhost/myriad-server}
    read_only: true
    environment:
      MYRIAD_PUBLIC_ADDRESS: ${MYRIAD_PUBLIC_ADDRESS:?set it to the name or address that players use}
      MYRIAD_METRICS: 0.0.0.0:9447
      MYRIAD_LOG_FORMAT: json
    ports: ["7447:7447/udp", "7447:7447/tcp"]
    volumes: ["server:/var/lib/myriad"]

  prometheus:
    <<: *confined
    image: docker.io/prom/prometheus:v3.5.0
    read_only: true
    volumes:
      - ./prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - prometheus:/prometheus

  grafana:
    <<: *confined
    image: docker.io/grafana/grafana:12.1.0
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?choose a password for the user admin}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/myriad.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    # Docker's published ports bypass the host's firewall, so this one stays on loopback.
    ports: ["127.0.0.1:3000:3000"]
    volumes:
      - ./grafana/provisioning:/etc/grafana/provisioning:ro
      - ./grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana

volumes:
  server:
  prometheus:
  grafana:
