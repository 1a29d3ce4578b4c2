# Whoever may create a job may in effect create a pod, so this role is not
# aggregated into edit or admin: bind it on purpose, with a RoleBinding.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: lifeboat-job-editor
rules:
  - apiGroups: [lifeboat.dev]
    resources: [mapreducejobs, mapreduceschedules]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
  - apiGroups: [lifeboat.dev]
    resources: [mapreduceclasses]
    verbs: [get, list, watch]
  # "kubectl lifeboat logs" finds a job's pod, and reads its log.
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list]
  - apiGroups: [""]
    resources: [pods/log]
    verbs: [get]
  # "kubectl lifeboat submit" stores a command's files and credentials, and then
  # makes the job their owner, which some clusters allow only with the right to delete.
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [get, create, patch, delete]
  - apiGroups: [""]
    resources: [secrets]
    verbs: [create, patch, delete]
---
# A class changes how everybody's jobs run, so editing one is a role of its own.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: lifeboat-class-editor
rules:
  - apiGroups: [lifeboat.dev]
    resources: [mapreduceclasses]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: lifeboat-job-viewer
rules:
  - apiGroups: [lifeboat.dev]
    resources: [mapreducejobs, mapreduceclasses, mapreduceschedules]
    verbs: [get, list, watch]
