# Generated from config/default by "make generate".
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/name: lifeboat
  name: lifeboat-job-editor
rules:
- apiGroups:
  - lifeboat.dev
  resources:
  - mapreducejobs
  verbs:
  - get
  - list
  - watch
  - create
  - update
  - patch
  - delete
  - deletecollection
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/name: lifeboat
  name: lifeboat-job-viewer
rules:
- apiGroups:
  - lifeboat.dev
  resources:
  - mapreducejobs
  verbs:
  - get
  - list
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/name: lifeboat
  name: lifeboat-operator
rules:
- apiGroups:
  - lifeboat.dev
  resources:
  - mapreducejobs
  verbs:
  - list
  - watch
- apiGroups:
  - lifeboat.dev
  resources:
  - mapreducejobs/status
  - mapreducejobs/finalizers
  verbs:
  - update
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - get
  - list
  - watch
  - create
  - delete
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - list
- apiGroups:
  - events.k8s.io
  resources:
  - events
  verbs:
  - create
  - patch
