# Generated from config/default by "make generate".
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/name: lifeboat
  name: lifeboat-leader-election
  namespace: {{ quote .Release.Namespace }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: lifeboat-leader-election
subjects:
- kind: ServiceAccount
  name: lifeboat-operator
  namespace: {{ quote .Release.Namespace }}
