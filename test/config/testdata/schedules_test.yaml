# For promtool: each schedule has one kind of trouble, and "calm" has none.
rule_files: [rules.yaml]
evaluation_interval: 1m
tests:
  - interval: 1m
    input_series:
      - {series: 'leader_election_master_status{name="lifeboat-operator"}', values: 1x200}
      # It failed long ago, and has succeeded since.
      - {series: 'lifeboat_schedule_last_failure_timestamp_seconds{namespace="etl",schedule="calm"}', values: 60x200}
      - {series: 'lifeboat_schedule_last_success_timestamp_seconds{namespace="etl",schedule="calm"}', values: 120x200}
      - {series: 'lifeboat_schedule_last_skip_timestamp_seconds{namespace="etl",schedule="calm"}', values: 0x200}
      - {series: 'lifeboat_schedule_lateness_seconds{namespace="etl",schedule="calm"}', values: 600x200}
      - {series: 'lifeboat_schedule_stalled{namespace="etl",schedule="calm"}', values: 0x117 1 1 1 0x80}
      # It fails at 60m, and is mended at 150m.
      - {series: 'lifeboat_schedule_last_failure_timestamp_seconds{namespace="etl",schedule="fails"}', values: 0x59 3600x140}
      - {series: 'lifeboat_schedule_last_success_timestamp_seconds{namespace="etl",schedule="fails"}', values: 0x149 9000x50}
      # One job of a backfill fails at 115m, and the next succeeds a minute later.
      - {series: 'lifeboat_schedule_last_failure_timestamp_seconds{namespace="etl",schedule="backfill"}', values: 0x114 6900x85}
      - {series: 'lifeboat_schedule_last_success_timestamp_seconds{namespace="etl",schedule="backfill"}', values: 60x115 6960x84}
      # The operator was down, so the series begins with the skip.
      - {series: 'lifeboat_schedule_last_skip_timestamp_seconds{namespace="etl",schedule="skips"}', values: _x100 6000x100}
      - {series: 'lifeboat_schedule_lateness_seconds{namespace="etl",schedule="late"}', values: 7200+60x150 0x50}
      - {series: 'lifeboat_schedule_stalled{namespace="etl",schedule="stalls"}', values: 0x100 1x50 0x50}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 50m, exp_samples: []}
      - expr: count by (alertname, namespace, schedule) (ALERTS{alertstate="firing"})
        eval_time: 120m
        exp_samples:
          - {labels: '{alertname="LifeboatScheduleFailed",namespace="etl",schedule="fails"}', value: 1}
          - {labels: '{alertname="LifeboatScheduleFailed",namespace="etl",schedule="backfill"}', value: 1}
          - {labels: '{alertname="LifeboatScheduleSkipped",namespace="etl",schedule="skips"}', value: 1}
          - {labels: '{alertname="LifeboatScheduleLate",namespace="etl",schedule="late"}', value: 1}
          - {labels: '{alertname="LifeboatScheduleStalled",namespace="etl",schedule="stalls"}', value: 1}
      - {expr: ALERTS, eval_time: 170m, exp_samples: []}
    alert_rule_test:
      - alertname: LifeboatScheduleLate
        eval_time: 120m
        exp_alerts:
          - exp_labels: {namespace: etl, schedule: late, severity: warning}
            exp_annotations:
              summary: A job of etl/late was due 4h 0m 0s ago, and has not finished.
