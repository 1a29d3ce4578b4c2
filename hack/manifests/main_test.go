package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sigs.k8s.io/kustomize/api/resmap"
)

const configDir = "../../config"

func TestGeneratedFilesAreCurrent(t *testing.T) {
	files, err := derive(configDir)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		if got, _ := os.ReadFile(filepath.Join(configDir, name)); string(got) != want {
			t.Errorf("config/%s is stale: run `make generate`", name)
		}
	}
	templates, _ := filepath.Glob(filepath.Join(configDir, "helm/lifeboat/templates/*.yaml"))
	if len(templates) != len(files)-1 {
		t.Errorf("the chart has a template that is no longer generated, among %v", templates)
	}
}

// overlay builds a user's kustomization, with a copy of config/ beside it.
func overlay(t *testing.T, kustomization, resource string) resmap.ResMap {
	t.Helper()
	dir := t.TempDir()
	err := errors.Join(
		os.CopyFS(filepath.Join(dir, "config"), os.DirFS(configDir)),
		os.WriteFile(filepath.Join(dir, "kustomization.yaml"), []byte("resources: [resource.yaml]\n"+kustomization), 0o600),
		os.WriteFile(filepath.Join(dir, "resource.yaml"), []byte(resource), 0o600))
	if err != nil {
		t.Fatal(err)
	}
	objects, err := build(dir)
	if err != nil {
		t.Fatal(err)
	}
	return objects
}

func TestJobsFollowGeneratedNames(t *testing.T) {
	const job = `
apiVersion: lifeboat.dev/v1alpha1
kind: MapReduceJob
metadata: {name: job}
spec:
  files: [{uri: /a}, {configMapRef: {name: old-map}}]
  archives: [{configMapRef: {name: old-map}}]
  libJars: [{configMapRef: {name: old-map}}]
  hadoop: {configMapRef: {name: old-map}, kerberos: {keytabSecretKeyRef: {name: old-secret}}}
  scratch: {claimName: old-claim}
  pod:
    image: old-image
    serviceAccountName: old-account
    imagePullSecrets: [{name: old-secret}]
    env: [{valueFrom: {configMapKeyRef: {name: old-map}}}, {valueFrom: {secretKeyRef: {name: old-secret}}}]
    envFrom: [{configMapRef: {name: old-map}}, {secretRef: {name: old-secret}}]
    volumes:
    - configMap: {name: old-map}
    - secret: {secretName: old-secret}
    - persistentVolumeClaim: {claimName: old-claim}
    - csi: {nodePublishSecretRef: {name: old-secret}}
    - projected: {sources: [{configMap: {name: old-map}}, {secret: {name: old-secret}}]}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: old-claim}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: old-account}}
`
	text, err := overlay(t, `
components: [config/kustomize]
namePrefix: new-
images: [{name: old-image, newName: new-old-image}]
configMapGenerator: [{name: old-map, literals: [a=b]}]
secretGenerator: [{name: old-secret, literals: [a=b]}]
`, job).AsYaml()
	if got := string(text); err != nil || strings.Contains(got, " old-") || strings.Contains(got, "-map\n") || strings.Contains(got, "-secret\n") {
		t.Errorf("a reference lacks the prefix or the hash: %v\n%s", err, got)
	}
}

func TestHealthCheckJoinsArgoCDsSettings(t *testing.T) {
	settings := overlay(t, "namespace: argocd\ncomponents: [config/argocd]",
		"{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm}, data: {url: kept}}").Resources()[0]
	data := settings.GetDataMap()
	if settings.GetName() != "argocd-cm" || data["url"] != "kept" || !strings.Contains(data["resource.customizations.health.lifeboat.dev_MapReduceJob"], "Healthy") {
		t.Errorf("got %s", settings)
	}
}
