# A whole small site. Each night "extract" takes the status codes from yesterday's
# log, and "report" counts them once they are there.
#
# In a cluster:     kubectl apply -k config/samples/site
# With no cluster:  lifeboat run -f config/samples/site/class.yaml -f config/samples/site/schedules.yaml --at 2026-12-24
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - volume.yaml
  - queue.yaml
  - class.yaml
  - schedules.yaml
  # Add this one if the cluster runs the Prometheus Operator.
  # - alerts.yaml
components:
  - ../../kustomize
