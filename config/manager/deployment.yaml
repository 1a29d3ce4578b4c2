apiVersion: apps/v1
kind: Deployment
metadata:
  name: lifeboat-operator
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: lifeboat
      app.kubernetes.io/component: operator
  template:
    metadata:
      labels:
        app.kubernetes.io/name: lifeboat
        app.kubernetes.io/component: operator
    spec:
      serviceAccountName: lifeboat-operator
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: operator
          image: lifeboat:dev
          command: [/usr/local/bin/lifeboat, operator]
          args:
            - --executor-image=$(EXECUTOR_IMAGE)
            - --hadoop-image=$(HADOOP_IMAGE)
            - --lease-namespace=$(POD_NAMESPACE)
            - --metrics-address=:8080
            - --health-address=:8081
          env:
            - name: EXECUTOR_IMAGE
              value: lifeboat:dev
            - name: HADOOP_IMAGE
              value: lifeboat-hadoop:dev
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
          ports:
            - name: metrics
              containerPort: 8080
            - name: health
              containerPort: 8081
          livenessProbe:
            httpGet:
              path: /healthz
              port: health
            timeoutSeconds: 5
          readinessProbe:
            httpGet:
              path: /readyz
              port: health
            periodSeconds: 2
            timeoutSeconds: 5
          resources:
            requests:
              cpu: 50m
              memory: 128Mi
            limits:
              memory: 512Mi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
