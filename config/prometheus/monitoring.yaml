# An example for the Prometheus Operator. A plain Prometheus takes the
# PrometheusRule's spec as a rule file.
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: lifeboat
  namespace: lifeboat-system
spec:
  groups:
    - name: lifeboat
      rules:
        - alert: LifeboatOperatorDown
          expr: absent(leader_election_master_status{name="lifeboat-operator"} == 1)
          for: 5m
          labels: {severity: critical}
          annotations:
            summary: No Lifeboat operator is leading, so no job can start.
        - alert: LifeboatJobFailed
          expr: sum by (namespace) (increase(lifeboat_jobs_finished_total{phase="Failed"}[15m])) > 0
          labels: {severity: critical}
          annotations:
            summary: A job has failed for good. `kubectl get mrj -n {{ $labels.namespace }}` says why.
        - alert: LifeboatFellBack
          expr: sum by (namespace) (increase(lifeboat_fallbacks_total[1h])) > 0
          labels: {severity: warning}
          annotations:
            summary: Jobs in {{ $labels.namespace }} found YARN down and are running in their own pods.
        - alert: LifeboatJobWaiting
          expr: sum by (namespace) (lifeboat_jobs_waiting) > 0
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: Jobs in {{ $labels.namespace }} are waiting for a service such as HDFS.
        - alert: LifeboatOutOfMemory
          expr: sum by (namespace) (increase(lifeboat_attempts_failed_total{cause="OutOfMemory"}[1h])) > 0
          labels: {severity: warning}
          annotations:
            summary: A job in {{ $labels.namespace }} ran out of memory. Raise its limit.
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: lifeboat
  namespace: lifeboat-system
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: lifeboat
      app.kubernetes.io/component: operator
  endpoints:
    - port: metrics
      # Keeps the jobs' namespaces, which the operator's own would replace.
      honorLabels: true
