# With no cluster:  lifeboat run -f config/samples/wordcount.yaml
# In a cluster:     kubectl apply -f config/samples/volume.yaml -f config/samples/wordcount.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: wordcount-text
data:
  calm.txt: |
    the cluster is up
    the job runs on the cluster
  storm.txt: |
    the cluster is down
    the job runs in the lifeboat
---
apiVersion: lifeboat.dev/v1alpha1
kind: MapReduceJob
metadata:
  name: wordcount
spec:
  builtin: {name: wordcount}
  input: [/text]
  output: out/wordcount
  outputPolicy: Replace
  mapParallelism: 2
  pod:
    workingDir: /data
    securityContext: {fsGroup: 65532}
    resources:
      requests: {cpu: 100m, memory: 256Mi}
      limits: {cpu: "2", memory: 512Mi}
    volumes:
      - {name: text, configMap: {name: wordcount-text}}
      - {name: data, persistentVolumeClaim: {claimName: samples}}
    volumeMounts:
      - {name: text, mountPath: /text}
      - {name: data, mountPath: /data}
