# An example for Flux. It expects a GitRepository named flux-system that holds
# Lifeboat's config/ folder at lifeboat/config, and your jobs at jobs/.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: lifeboat
  namespace: flux-system
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./lifeboat/config/default
  interval: 10m
  prune: true
  wait: true
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: jobs
  namespace: flux-system
spec:
  # The CRD must exist before a job can be applied.
  dependsOn:
    - name: lifeboat
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./jobs
  interval: 10m
  prune: true
  # Ready once every job has succeeded or is suspended; failed as soon as one
  # has failed for good. The timeout must outlast the longest job.
  wait: true
  timeout: 3h
