apiVersion: v1
kind: ConfigMap
metadata:
  name: site-logs
data:
  Mon.log: "/,200\n"
  Tue.log: "/,200\n/cart,200\n"
  Wed.log: "/,200\n/cart,200\n/old,404\n"
  Thu.log: "/,200\n/old,404\n/older,404\n"
  Fri.log: "/,200\n/pay,500\n"
  Sat.log: "/pay,500\n/pay,500\n"
  Sun.log: "/old,404\n"
---
apiVersion: lifeboat.dev/v1alpha1
kind: MapReduceSchedule
metadata:
  name: extract
spec:
  schedule: "0 2 * * *"
  timeZone: Europe/Berlin
  # Each day has data of its own, so no missed night may be left out.
  missed: All
  concurrency: 3
  jobTemplate:
    spec:
      className: site
      streaming: {mapper: "cut -d, -f2"}
      input: ["/logs/@{-1d %a}.log"]
      output: "out/codes/@{-1d %F}"
      reducers: 0
      pod:
        volumes:
          - {name: logs, configMap: {name: site-logs}}
        volumeMounts:
          - {name: logs, mountPath: /logs}
---
apiVersion: lifeboat.dev/v1alpha1
kind: MapReduceSchedule
metadata:
  name: report
spec:
  schedule: "0 2 * * *"
  timeZone: Europe/Berlin
  missed: All
  concurrency: 3
  jobTemplate:
    spec:
      className: site
      waitFor:
        paths: ["out/codes/@{-1d %F}/_SUCCESS"]
        timeoutSeconds: 14400
      builtin: {name: wordcount}
      input: ["out/codes/@{-1d %F}"]
      output: "out/reports/@{-1d %Y/%m/%d}"
