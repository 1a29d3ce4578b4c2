apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: lifeboat-leader-election
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [lifeboat-operator]
    verbs: [get, update]
  - apiGroups: [""]
    resources: [events]
    verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: lifeboat-leader-election
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: lifeboat-leader-election
subjects:
  - kind: ServiceAccount
    name: lifeboat-operator
