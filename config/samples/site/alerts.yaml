# What only this site knows. config/prometheus/monitoring.yaml has the alerts that
# suit every schedule: failed, late, skipped and stalled.
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: site
spec:
  groups:
    - name: site
      rules:
        - alert: ReportIsLate
          expr: lifeboat_schedule_lateness_seconds{schedule="report"} > 3600
          labels: {severity: critical}
          annotations:
            summary: The report was due an hour ago. `kubectl get mrj -n {{ $labels.namespace }}` says what it waits for.
        # This one also notices a schedule that somebody suspended and forgot.
        - alert: ReportIsStale
          expr: time() - (lifeboat_schedule_last_success_timestamp_seconds{schedule="report"} > 0) > 26 * 3600
          labels: {severity: warning}
          annotations:
            summary: No report has succeeded for 26 hours.
