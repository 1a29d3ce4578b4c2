# For promtool: the sample site's report succeeds once, and the next one never finishes.
rule_files: [site.yaml]
evaluation_interval: 1h
tests:
  - interval: 1h
    input_series:
      - {series: 'lifeboat_schedule_last_success_timestamp_seconds{schedule="report"}', values: 0 3600x30}
      - {series: 'lifeboat_schedule_lateness_seconds{schedule="report"}', values: 0x24 0+3600x6}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 26h, exp_samples: []}
      - expr: count by (alertname) (ALERTS)
        eval_time: 28h
        exp_samples:
          - {labels: '{alertname="ReportIsLate"}', value: 1}
          - {labels: '{alertname="ReportIsStale"}', value: 1}
