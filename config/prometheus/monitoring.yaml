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
        # A full queue is no outage, so YARNBusy is left out.
        - alert: LifeboatFellBack
          expr: sum by (namespace) (increase(lifeboat_fallbacks_total{cause=~"YARNUnavailable|YARNMasterFailed"}[1h])) > 0
          labels: {severity: warning}
          annotations:
            summary: Jobs in {{ $labels.namespace }} found YARN down and are running in their own pods.
        - alert: LifeboatOnStandbyCopy
          expr: sum by (namespace) (increase(lifeboat_standby_switches_total[1h])) > 0
          labels: {severity: warning}
          annotations:
            summary: Jobs in {{ $labels.namespace }} found HDFS down. Their output is in the standby copy, and must be brought home.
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
    # "max by" drops the operator's own labels, so a change of leader starts no new alert.
    - name: lifeboat-schedules
      rules:
        # It fires until a job succeeds, and for at least 15 minutes, since in a
        # backfill the next success may come before the next scrape.
        - alert: LifeboatScheduleFailed
          expr: |
            max by (namespace, schedule) (
              lifeboat_schedule_last_failure_timestamp_seconds > lifeboat_schedule_last_success_timestamp_seconds
              or lifeboat_schedule_last_failure_timestamp_seconds > time() - 15 * 60
            )
          labels: {severity: critical}
          annotations:
            summary: A job of {{ $labels.namespace }}/{{ $labels.schedule }} has failed for good.
            description: "`kubectl get mrj -n {{ $labels.namespace }} -l lifeboat.dev/schedule={{ $labels.schedule }}` says why."
        - alert: LifeboatScheduleLate
          expr: max by (namespace, schedule) (lifeboat_schedule_lateness_seconds) > 3 * 3600
          labels: {severity: warning}
          annotations:
            summary: A job of {{ $labels.namespace }}/{{ $labels.schedule }} was due {{ $value | humanizeDuration }} ago, and has not finished.
        # Times are mostly skipped after downtime, when increase() has no earlier sample to compare with.
        - alert: LifeboatScheduleSkipped
          expr: max by (namespace, schedule) (lifeboat_schedule_last_skip_timestamp_seconds > 0) > time() - 3600
          labels: {severity: warning}
          annotations:
            summary: "{{ $labels.namespace }}/{{ $labels.schedule }} has skipped missed times. `kubectl lifeboat trigger` can run them."
        - alert: LifeboatScheduleStalled
          expr: max by (namespace, schedule) (lifeboat_schedule_stalled) > 0
          for: 5m
          labels: {severity: critical}
          annotations:
            summary: "{{ $labels.namespace }}/{{ $labels.schedule }} can create no job. `kubectl get mrs -o wide` says why."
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
