# An operator that serves only the namespace it runs in, and has no rights elsewhere.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: lifeboat-system
resources:
  - ../default
patches:
  - target:
      kind: ClusterRoleBinding
      name: lifeboat-operator
    options:
      allowKindChange: true
    patch: |
      - {op: replace, path: /kind, value: RoleBinding}
  - target:
      kind: Deployment
    patch: |
      - {op: add, path: /spec/template/spec/containers/0/args/-, value: --namespace=$(POD_NAMESPACE)}
