package main

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/validation"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/yaml"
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
		os.WriteFile(filepath.Join(dir, "kustomization.yaml"), []byte("resources:\n- resource.yaml\n"+kustomization), 0o600),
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
	const shared = `
  hadoop: {configMapRef: {name: old-map}, kerberos: {keytabSecretKeyRef: {name: old-secret}}},
  scratch: {claimName: old-claim},
  pod: {
    image: old-image,
    serviceAccountName: old-account,
    imagePullSecrets: [{name: old-secret}],
    env: [{valueFrom: {configMapKeyRef: {name: old-map}}}, {valueFrom: {secretKeyRef: {name: old-secret}}}],
    envFrom: [{configMapRef: {name: old-map}}, {secretRef: {name: old-secret}}],
    volumes: [
      {configMap: {name: old-map}},
      {secret: {secretName: old-secret}},
      {persistentVolumeClaim: {claimName: old-claim}},
      {csi: {nodePublishSecretRef: {name: old-secret}}},
      {projected: {sources: [{configMap: {name: old-map}}, {secret: {name: old-secret}}]}}]}`
	const spec = `{className: old-class,
  files: [{uri: /a}, {configMapRef: {name: old-map}}],
  archives: [{configMapRef: {name: old-map}}],
  libJars: [{configMapRef: {name: old-map}}],` + shared + "}"
	const job = `
{apiVersion: lifeboat.dev/v1alpha1, kind: MapReduceJob, metadata: {name: job}, spec: ` + spec + `}
---
{apiVersion: lifeboat.dev/v1alpha1, kind: MapReduceSchedule, metadata: {name: nightly}, spec: {jobTemplate: {spec: ` + spec + `}}}
---
{apiVersion: lifeboat.dev/v1alpha1, kind: MapReduceClass, metadata: {name: old-class}, spec: {` + shared + `}}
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
	if got := string(text); err != nil || strings.Contains(got, " old-") || regexp.MustCompile(`-(map|secret)[},\n]`).MatchString(got) {
		t.Errorf("a reference lacks the prefix or the hash: %v\n%s", err, got)
	}
}

func TestHealthCheckJoinsArgoCDsSettings(t *testing.T) {
	settings := overlay(t, "namespace: argocd\ncomponents: [config/argocd]",
		"{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm}, data: {url: kept}}").Resources()[0]
	data := settings.GetDataMap()
	if settings.GetName() != "argocd-cm" || data["url"] != "kept" {
		t.Errorf("got %s", settings)
	}
	for _, kind := range []string{"MapReduceJob", "MapReduceClass", "MapReduceSchedule"} {
		if !strings.Contains(data["resource.customizations.health.lifeboat.dev_"+kind], "Healthy") {
			t.Errorf("%s has no health check", kind)
		}
	}
}

// A client-side kubectl apply copies each whole object into an annotation.
func TestEveryCRDIsInstalledAndFitsAnAnnotation(t *testing.T) {
	objects, err := build(filepath.Join(configDir, "crd"))
	if err != nil {
		t.Fatal(err)
	}
	if files, _ := filepath.Glob(filepath.Join(configDir, "crd", "lifeboat.dev_*.yaml")); len(files) != objects.Size() {
		t.Errorf("config/crd/kustomization.yaml lists %d of %v", objects.Size(), files)
	}
	for _, object := range objects.Resources() {
		text, err := object.MarshalJSON()
		if limit := validation.TotalAnnotationSizeLimitB * 3 / 4; err != nil || len(text) > limit {
			t.Errorf("%s has %d bytes as JSON, want at most %d: %v", object.GetName(), len(text), limit, err)
		}
		t.Logf("%s has %d bytes", object.GetName(), len(text))
	}
}

func TestTheFluxExampleReplacesEveryImage(t *testing.T) {
	example, err := os.ReadFile(filepath.Join(configDir, "flux", "lifeboat.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	var install struct {
		Spec struct{ Images json.RawMessage }
	}
	if err := yaml.Unmarshal(example, &install); err != nil {
		t.Fatal(err)
	}
	// Flux hands spec.images to kustomize as they are.
	text, err := overlay(t, "- config/default\nimages: "+string(install.Spec.Images), "").AsYaml()
	if got := string(text); err != nil || strings.Contains(got, ":dev\n") || strings.Count(got, "registry.example.com/") != 3 {
		t.Errorf("the Deployment's three images are not all replaced by %s: %v", install.Spec.Images, err)
	}
}
