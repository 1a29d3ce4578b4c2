# List this folder under `components:` in a kustomization that holds jobs, classes or
# schedules. Their references then follow generated ConfigMaps and Secrets, and name prefixes.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
configurations:
  - references.yaml
