# List this folder under `components:` in the kustomization that installs Argo CD.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
configMapGenerator:
  - name: argocd-cm
    behavior: merge
    files:
      - resource.customizations.health.lifeboat.dev_MapReduceJob=health.lua
      - resource.customizations.health.lifeboat.dev_MapReduceClass=health.lua
      - resource.customizations.health.lifeboat.dev_MapReduceSchedule=health.lua
    options:
      disableNameSuffixHash: true
