global:
  scrape_interval: 5s

scrape_configs:
  - job_name: myriad
    static_configs:
      - targets: ["server:9447"]
