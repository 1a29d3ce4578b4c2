# Generated from config/default by "make generate".
---
apiVersion: v1
kind: ServiceAccount
metadata:
  labels:
    app.kubernetes.io/name: lifeboat
  name: lifeboat-operator
  namespace: {{ quote .Release.Namespace }}
