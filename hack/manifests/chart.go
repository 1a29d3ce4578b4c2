package main

import (
	"fmt"
	"strings"

	"sigs.k8s.io/kustomize/api/resmap"
)

// An edit opens one place of a manifest to the chart's values.
type edit struct{ from, to string }

// edits holds each kind's. They must all find their place.
var edits = map[string][]edit{
	// Helm upgrades a CRD only if it is a template, and deleting it would delete every job.
	"CustomResourceDefinition": {{"\n  annotations:\n", "\n  annotations:\n    helm.sh/resource-policy: keep\n"}},
	"ClusterRoleBinding": {
		{"kind: ClusterRoleBinding\nmetadata:\n", `kind: {{ .Values.namespaced | ternary "RoleBinding" "ClusterRoleBinding" }}
metadata:
  {{- if .Values.namespaced }}
  namespace: lifeboat-system
  {{- end }}
`},
	},
	"Deployment": {
		{"replicas: 1\n", "replicas: {{ .Values.replicas }}\n"},
		{"image: lifeboat:dev\n", "image: {{ quote .Values.image }}\n"},
		{"value: lifeboat:dev\n", "value: {{ quote .Values.image }}\n"},
		{"value: lifeboat-hadoop:dev\n", "value: {{ quote .Values.hadoopImage }}\n"},
		{"        command:\n", `        {{- if .Values.namespaced }}
        - --namespace=$(POD_NAMESPACE)
        {{- end }}
        {{- if .Values.clusterAssignsUser }}
        - --cluster-assigns-user
        {{- end }}
        command:
`},
		{`        resources:
          limits:
            memory: 512Mi
          requests:
            cpu: 50m
            memory: 128Mi
`, "        resources: {{ toJson .Values.resources }}\n"},
		{"  template:\n    metadata:\n", `  template:
    metadata:
      {{- with .Values.podAnnotations }}
      annotations: {{ toJson . }}
      {{- end }}
`},
		{"      containers:\n", `      {{- range $name, $value := pick .Values "affinity" "imagePullSecrets" "nodeSelector" "priorityClassName" "tolerations" }}
      {{- with $value }}
      {{ $name }}: {{ toJson . }}
      {{- end }}
      {{- end }}
      containers:
`},
	},
}

// chartTemplates returns a template for each kind but Namespace, which is Helm's
// to make.
func chartTemplates(objects resmap.ResMap) (map[string]string, error) {
	files := map[string]string{}
	for _, object := range objects.Resources() {
		kind := object.GetKind()
		if kind == "Namespace" {
			continue
		}
		data, err := object.AsYAML()
		if err != nil {
			return nil, err
		}
		text := string(data)
		for _, edit := range edits[kind] {
			if strings.Count(text, edit.from) != 1 {
				return nil, fmt.Errorf("the %s no longer holds this once; change the chart's edits and values to suit:\n%s", kind, edit.from)
			}
			text = strings.Replace(text, edit.from, edit.to, 1)
		}
		name := "helm/lifeboat/templates/" + strings.ToLower(kind) + ".yaml"
		if files[name] == "" {
			files[name] = header
		}
		files[name] += "---\n" + strings.ReplaceAll(text, "namespace: lifeboat-system\n", "namespace: {{ quote .Release.Namespace }}\n")
	}
	return files, nil
}
