apiVersion: v1
kind: Namespace
metadata:
  name: lifeboat-system
  labels:
    pod-security.kubernetes.io/enforce: restricted
