# Generated from config/default by "make generate".
---
apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    app.kubernetes.io/name: lifeboat
  name: lifeboat-operator
  namespace: {{ quote .Release.Namespace }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels:
      app.kubernetes.io/component: operator
      app.kubernetes.io/name: lifeboat
  template:
    metadata:
      {{- with .Values.podAnnotations }}
      annotations: {{ toJson . }}
      {{- end }}
      labels:
        app.kubernetes.io/component: operator
        app.kubernetes.io/name: lifeboat
    spec:
      {{- range $name, $value := pick .Values "affinity" "imagePullSecrets" "nodeSelector" "priorityClassName" "tolerations" }}
      {{- with $value }}
      {{ $name }}: {{ toJson . }}
      {{- end }}
      {{- end }}
      containers:
      - args:
        - --executor-image=$(EXECUTOR_IMAGE)
        - --hadoop-image=$(HADOOP_IMAGE)
        - --lease-namespace=$(POD_NAMESPACE)
        - --metrics-address=:8080
        - --health-address=:8081
        {{- if .Values.namespaced }}
        - --namespace=$(POD_NAMESPACE)
        {{- end }}
        {{- if .Values.clusterAssignsUser }}
        - --cluster-assigns-user
        {{- end }}
        command:
        - /usr/local/bin/lifeboat
        - operator
        env:
        - name: EXECUTOR_IMAGE
          value: {{ quote .Values.image }}
        - name: HADOOP_IMAGE
          value: {{ quote .Values.hadoopImage }}
        - name: POD_NAMESPACE
          valueFrom:
            fieldRef:
              fieldPath: metadata.namespace
        image: {{ quote .Values.image }}
        livenessProbe:
          httpGet:
            path: /healthz
            port: health
          timeoutSeconds: 5
        name: operator
        ports:
        - containerPort: 8080
          name: metrics
        - containerPort: 8081
          name: health
        readinessProbe:
          httpGet:
            path: /readyz
            port: health
          periodSeconds: 2
          timeoutSeconds: 5
        resources: {{ toJson .Values.resources }}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: lifeboat-operator
