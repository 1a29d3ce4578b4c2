# What all of the site's jobs share. With a Hadoop cluster, add its site files as
# hadoop.configMapRef, and placement: Auto.
apiVersion: lifeboat.dev/v1alpha1
kind: MapReduceClass
metadata:
  name: site
spec:
  podTTLSecondsAfterFinished: 86400
  pod:
    workingDir: /data
    securityContext: {fsGroup: 65532}
    resources:
      requests: {cpu: 100m, memory: 256Mi}
      limits: {cpu: "2", memory: 512Mi}
    volumes:
      - {name: data, persistentVolumeClaim: {claimName: site}}
    volumeMounts:
      - {name: data, mountPath: /data}
