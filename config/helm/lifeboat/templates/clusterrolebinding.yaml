# Generated from config/default by "make generate".
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ .Values.namespaced | ternary "RoleBinding" "ClusterRoleBinding" }}
metadata:
  {{- if .Values.namespaced }}
  namespace: {{ quote .Release.Namespace }}
  {{- end }}
  labels:
    app.kubernetes.io/name: lifeboat
  name: lifeboat-operator
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: lifeboat-operator
subjects:
- kind: ServiceAccount
  name: lifeboat-operator
  namespace: {{ quote .Release.Namespace }}
