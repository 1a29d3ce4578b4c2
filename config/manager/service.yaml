apiVersion: v1
kind: Service
metadata:
  name: lifeboat-operator-metrics
  labels:
    app.kubernetes.io/component: operator
spec:
  selector:
    app.kubernetes.io/name: lifeboat
    app.kubernetes.io/component: operator
  ports:
    - name: metrics
      port: 8080
      targetPort: metrics
