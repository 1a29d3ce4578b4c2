# Where the samples write in a cluster, and a pod for looking at the results:
#   kubectl exec samples -- cat out/wordcount/part-r-00000
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: samples
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 1Gi
---
apiVersion: v1
kind: Pod
metadata:
  name: samples
spec:
  automountServiceAccountToken: false
  terminationGracePeriodSeconds: 0
  securityContext:
    runAsNonRoot: true
    fsGroup: 65532
    seccompProfile: {type: RuntimeDefault}
  containers:
    - name: shell
      image: lifeboat:dev
      command: [sleep, "31536000"]
      workingDir: /data
      resources:
        requests: {cpu: 10m, memory: 16Mi}
        limits: {cpu: 500m, memory: 128Mi}
      volumeMounts: [{name: data, mountPath: /data}]
      securityContext:
        allowPrivilegeEscalation: false
        capabilities: {drop: [ALL]}
  volumes:
    - name: data
      persistentVolumeClaim: {claimName: samples}
