# Whoever may create a job may in effect create a pod, so this role is not
# aggregated into edit or admin: bind it on purpose.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: lifeboat-job-editor
rules:
  - apiGroups: [lifeboat.dev]
    resources: [mapreducejobs]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: lifeboat-job-viewer
rules:
  - apiGroups: [lifeboat.dev]
    resources: [mapreducejobs]
    verbs: [get, list, watch]
