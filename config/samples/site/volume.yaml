# The site's data. A real one would be on HDFS or S3.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: site
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 1Gi
