# A Hadoop Streaming job in Python: the bytes sent for each HTTP status.
#
# With no cluster:  lifeboat run -f config/samples/streaming.yaml
# In a cluster:     kubectl apply -f config/samples/volume.yaml -f config/samples/streaming.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: traffic-scripts
data:
  map.py: |
    #!/usr/bin/env python3
    import sys

    for line in sys.stdin:
        method, path, status, size = line.split()
        print(status, size, sep="\t")
  sum.py: |
    #!/usr/bin/env python3
    import itertools
    import sys

    records = (line.split("\t") for line in sys.stdin)
    for status, group in itertools.groupby(records, key=lambda record: record[0]):
        print(status, sum(int(size) for _, size in group), sep="\t")
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: traffic-logs
data:
  monday.log: |
    GET /index.html 200 1200
    GET /missing 404 150
  tuesday.log: |
    GET /index.html 200 1200
    POST /orders 500 80
    GET /logo.png 200 5400
---
apiVersion: lifeboat.dev/v1alpha1
kind: MapReduceJob
metadata:
  name: traffic
spec:
  streaming: {mapper: map.py, combiner: sum.py, reducer: sum.py}
  files: [{configMapRef: {name: traffic-scripts}}]
  input: [/logs/*.log]
  output: out/traffic
  outputPolicy: Replace
  reducers: 1
  pod:
    workingDir: /data
    securityContext: {fsGroup: 65532}
    resources:
      requests: {cpu: 100m, memory: 256Mi}
      limits: {cpu: "2", memory: 512Mi}
    volumes:
      - {name: logs, configMap: {name: traffic-logs}}
      - {name: data, persistentVolumeClaim: {claimName: samples}}
    volumeMounts:
      - {name: logs, mountPath: /logs}
      - {name: data, mountPath: /data}
