apiVersion: v1
kind: ServiceAccount
metadata:
  name: lifeboat-operator
---
# The operator can read no Secret or ConfigMap, and can edit no job's spec.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: lifeboat-operator
rules:
  - apiGroups: [lifeboat.dev]
    resources: [mapreducejobs]
    verbs: [list, watch]
  # The finalizers subresource is what lets a pod block its owner's foreground deletion.
  - apiGroups: [lifeboat.dev]
    resources: [mapreducejobs/status, mapreducejobs/finalizers]
    verbs: [update]
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list, watch, create, delete]
  # Only an event says why a pod's volume does not mount.
  - apiGroups: [""]
    resources: [events]
    verbs: [list]
  - apiGroups: [events.k8s.io]
    resources: [events]
    verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: lifeboat-operator
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: lifeboat-operator
subjects:
  - kind: ServiceAccount
    name: lifeboat-operator
