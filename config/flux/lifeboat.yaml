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
  # No image is published, so name your own builds. This sets the jobs' images too.
  images:
    - {name: lifeboat, newName: registry.example.com/lifeboat, newTag: v1}
    - {name: lifeboat-hadoop, newName: registry.example.com/lifeboat-hadoop, newTag: v1}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: jobs
  namespace: flux-system
spec:
  # The CRDs must exist before a job can be applied.
  dependsOn:
    - name: lifeboat
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./jobs
  interval: 10m
  prune: true
  # Ready once every job has succeeded or is suspended; failed as soon as one
  # has failed for good. The timeout must outlast the longest job. A class
  # or a schedule is ready once it is valid, whatever becomes of its jobs.
  wait: true
  timeout: 3h
