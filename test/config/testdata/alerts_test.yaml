# For promtool: half an hour of calm, and then everything goes wrong.
rule_files: [rules.yaml]
evaluation_interval: 1m
tests:
  - interval: 1m
    input_series:
      - {series: 'leader_election_master_status{name="lifeboat-operator"}', values: 1+0x30 0+0x10}
      - {series: 'lifeboat_jobs_finished_total{namespace="etl",phase="Succeeded"}', values: 0+1x40}
      - {series: 'lifeboat_jobs_finished_total{namespace="etl",phase="Failed"}', values: 0+0x30 1+0x10}
      - {series: 'lifeboat_fallbacks_total{namespace="etl",cause="YARNUnavailable"}', values: 0+0x30 1+0x10}
      - {series: 'lifeboat_standby_switches_total{namespace="etl"}', values: 0+0x30 1+0x10}
      # A full queue is part of the calm.
      - {series: 'lifeboat_fallbacks_total{namespace="etl",cause="YARNBusy"}', values: 0+1x40}
      - {series: 'lifeboat_fallbacks_total{namespace="etl",cause="YARNNotTried"}', values: 0+1x40}
      - {series: 'lifeboat_jobs_queued{namespace="etl"}', values: 9+0x40}
      - {series: 'lifeboat_jobs_waiting{namespace="etl"}', values: 0+0x30 1+0x10}
      - {series: 'lifeboat_attempts_failed_total{namespace="etl",cause="Disruption"}', values: 0+1x40}
      - {series: 'lifeboat_attempts_failed_total{namespace="etl",cause="OutOfMemory"}', values: 0+0x30 1+0x10}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 30m, exp_samples: []}
      - expr: count by (alertname, namespace) (ALERTS{alertstate="firing"})
        eval_time: 40m
        exp_samples:
          - {labels: '{alertname="LifeboatOperatorDown"}', value: 1}
          - {labels: '{alertname="LifeboatJobFailed",namespace="etl"}', value: 1}
          - {labels: '{alertname="LifeboatFellBack",namespace="etl"}', value: 1}
          - {labels: '{alertname="LifeboatOnStandbyCopy",namespace="etl"}', value: 1}
          - {labels: '{alertname="LifeboatJobWaiting",namespace="etl"}', value: 1}
          - {labels: '{alertname="LifeboatOutOfMemory",namespace="etl"}', value: 1}
