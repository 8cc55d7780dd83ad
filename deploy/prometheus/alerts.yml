# docs/metrics.md says what to do about each. They are by run, so that they outlast a learner's move to another machine.
groups:
  - name: palestra
    rules:
      - alert: PalestraStalled
        expr: sum by (run) (changes(palestra_policy_version[2m])) == 0 and max by (run) (palestra_progress) < 1
        for: 3m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.run }} has made no update for five minutes"

      # A learner also goes away when its run ends. It waits for a last scrape, but not for long, so a run whose
      # progress would have reached 1 in the better part of a minute counts as finished too.
      - alert: PalestraLearnerGone
        expr: |
          last_over_time((max by (run) (predict_linear(palestra_progress[1m], 0)))[12h:15s]) < 1
            unless on (run) palestra_progress
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: "The learner of {{ $labels.run }} went away before the run's end, and has not come back"

      # Losing a worker now and then is normal on spot machines. Not getting it back is not.
      - alert: PalestraWorkersLost
        expr: |
          max by (run) (palestra_workers) <= 0.5 * max by (run) (max_over_time(palestra_workers[1h]))
            and sum by (run) (increase(palestra_worker_processes_lost_total[1h])) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.run }} has lost half its workers or more, and has {{ $value }} left"

      - alert: PalestraWorkersIdle
        expr: count by (run) (palestra_worker_joined == 0)
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value }} worker processes of {{ $labels.run }} are running with no learner"

      - alert: PalestraHighLag
        expr: max by (run) (avg_over_time(palestra_policy_lag[2m]) / palestra_max_lag) > 0.5
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "The lag of {{ $labels.run }} is {{ $value | humanizePercentage }} of ppo.max_lag"

      # The entropy reads 0 until a learner's first update.
      - alert: PalestraEntropyCollapsed
        expr: max by (run) (max_over_time(palestra_entropy[2m]) < 0.02 and changes(palestra_policy_version[2m]) > 0)
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.run }} has stopped exploring: its entropy is {{ $value }} nats"

      - alert: PalestraCheckpointFailed
        expr: sum by (run) (increase(palestra_checkpoint_failures_total[15m])) > 0
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.run }} could not write a checkpoint; three failures in a row end the run"
