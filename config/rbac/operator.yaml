apiVersion: v1
kind: ServiceAccount
metadata:
  name: lifeboat-operator
---
# The operator can read no Secret or ConfigMap, and can edit no class or schedule.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: lifeboat-operator
rules:
  - apiGroups: [lifeboat.dev]
    resources: [mapreducejobs, mapreduceclasses, mapreduceschedules]
    verbs: [get, list, watch]
  # A schedule creates jobs and gives triggered ones their turn. History limits and TTLs delete them.
  - apiGroups: [lifeboat.dev]
    resources: [mapreducejobs]
    verbs: [create, patch, delete]
  - apiGroups: [lifeboat.dev]
    resources: [mapreducejobs/status, mapreduceclasses/status, mapreduceschedules/status]
    verbs: [update]
  # The finalizers subresource is what lets a pod block its owner's foreground deletion.
  - apiGroups: [lifeboat.dev]
    resources: [mapreducejobs/finalizers]
    verbs: [update]
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list, watch, create, delete]
  # A job that a quota has refused tries again when the quota has room.
  - apiGroups: [""]
    resources: [resourcequotas]
    verbs: [list, watch]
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
