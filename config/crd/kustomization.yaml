apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - lifeboat.dev_mapreducejobs.yaml
  - lifeboat.dev_mapreduceclasses.yaml
  - lifeboat.dev_mapreduceschedules.yaml
