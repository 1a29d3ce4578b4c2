apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: lifeboat-system
labels:
  - pairs:
      app.kubernetes.io/name: lifeboat
resources:
  - namespace.yaml
  - ../crd
  - ../rbac
  - ../manager
