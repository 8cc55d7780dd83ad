# Watches the runs that are started from this checkout:
#   prometheus --config.file=deploy/prometheus/prometheus.yml --web.listen-address=127.0.0.1:9090
# The alerts and the dashboards need two labels on each target: the name of its `run`, and its `role`.
global:
  scrape_interval: 5s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: palestra
    # train --metrics 127.0.0.1:9464 lists itself and its workers, under its folder's name. Add a line for each other
    # learner that runs at the same time.
    http_sd_configs:
      - { url: "http://127.0.0.1:9464/targets", refresh_interval: 5s }
    static_configs:
      # serve
      - targets: ["127.0.0.1:8080"]
        labels: { run: local, role: server }
    # deploy/slurm/train.sh lists a job's nodes beside its run's folder, with workers that have yet to join.
    file_sd_configs:
      - files: [../../runs/*.targets.json]
        refresh_interval: 15s
