# Scrapes a run that was started with --metrics 127.0.0.1:9464:
#   prometheus --config.file=deploy/prometheus.yml --web.listen-address=127.0.0.1:9090
global:
  scrape_interval: 5s

scrape_configs:
  - job_name: palestra
    static_configs:
      - targets: ["127.0.0.1:9464"]
