# The operator runs from image. Jobs run in image, or in hadoopImage when they need Java.
image: lifeboat:dev
hadoopImage: lifeboat-hadoop:dev

# Serve only the release's namespace, with no rights elsewhere.
namespaced: false

# Give jobs no default user or group. OpenShift assigns its own, and refuses a fixed one.
clusterAssignsUser: false

# One replica leads, and the others stand by.
replicas: 1

resources:
  requests:
    cpu: 50m
    memory: 128Mi
  limits:
    memory: 512Mi

# These are for the operator's pod. A job's own go in its spec.pod.
podAnnotations: {}
imagePullSecrets: []
nodeSelector: {}
tolerations: []
affinity: {}
priorityClassName: ""
