# The queue: a job whose pod does not fit waits until another pod ends. Leave room
# for the small pods that wait for paths, or they could keep out the jobs that they wait for.
# With Kueue, give the class's pod the label kueue.x-k8s.io/queue-name instead.
apiVersion: v1
kind: ResourceQuota
metadata:
  name: site
spec:
  hard:
    requests.cpu: "1"
    requests.memory: 2Gi
