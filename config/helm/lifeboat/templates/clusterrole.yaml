# Generated from config/default by "make generate".
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/name: lifeboat
  name: lifeboat-class-editor
rules:
- apiGroups:
  - lifeboat.dev
  resources:
  - mapreduceclasses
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
  name: lifeboat-job-editor
rules:
- apiGroups:
  - lifeboat.dev
  resources:
  - mapreducejobs
  - mapreduceschedules
  verbs:
  - get
  - list
  - watch
  - create
  - update
  - patch
  - delete
  - deletecollection
- apiGroups:
  - lifeboat.dev
  resources:
  - mapreduceclasses
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - get
  - list
- apiGroups:
  - ""
  resources:
  - pods/log
  verbs:
  - get
- apiGroups:
  - ""
  resources:
  - configmaps
  verbs:
  - get
  - create
  - patch
  - delete
- apiGroups:
  - ""
  resources:
  - secrets
  verbs:
  - create
  - patch
  - delete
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
  - mapreduceclasses
  - mapreduceschedules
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
  - mapreduceclasses
  - mapreduceschedules
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - lifeboat.dev
  resources:
  - mapreducejobs
  verbs:
  - create
  - patch
  - delete
- apiGroups:
  - lifeboat.dev
  resources:
  - mapreducejobs/status
  - mapreduceclasses/status
  - mapreduceschedules/status
  verbs:
  - update
- apiGroups:
  - lifeboat.dev
  resources:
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
  - resourcequotas
  verbs:
  - list
  - watch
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
