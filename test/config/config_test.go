//go:build tools

// Package config checks what config/ and .github/ hold, with the programs that
// will read it.
package config

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/yaml"

	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

func tool(t *testing.T, name string, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.Command(lifeboat.Tool(t, name), args...)
	cmd.Dir = lifeboat.Root(t)
	return cmd
}

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(lifeboat.Root(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// objects returns a manifest's documents by kind and name.
func objects(t *testing.T, manifest string) map[string]map[string]any {
	t.Helper()
	all := map[string]map[string]any{}
	for document := range strings.SplitSeq(manifest, "\n---\n") {
		var object unstructured.Unstructured
		if err := yaml.UnmarshalStrict([]byte(document), &object.Object); err != nil {
			t.Fatalf("%v\n%s", err, document)
		}
		if object.Object != nil {
			all[object.GetKind()+"/"+object.GetName()] = object.Object
		}
	}
	return all
}

func chart(t *testing.T, args ...string) *exec.Cmd {
	return tool(t, "helm", append([]string{"template", "lifeboat", "config/helm/lifeboat"}, args...)...)
}

func TestChartInstallsWhatKustomizeDoes(t *testing.T) {
	lifeboat.Succeed(t, tool(t, "helm", "lint", "--strict", "config/helm/lifeboat"))
	for dir, namespaced := range map[string]bool{"default": false, "namespaced": true} {
		built, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(filesys.MakeFsOnDisk(), lifeboat.Root(t, "config", dir))
		if err != nil {
			t.Fatal(err)
		}
		manifest, err := built.AsYaml()
		if err != nil {
			t.Fatal(err)
		}
		want := objects(t, string(manifest))
		delete(want, "Namespace/lifeboat-system")
		rendered := lifeboat.Succeed(t, chart(t, "-n", "lifeboat-system", "--set", fmt.Sprint("namespaced=", namespaced))).Stdout
		const keep = "    helm.sh/resource-policy: keep\n"
		if strings.Count(rendered, keep) != strings.Count(rendered, "\nkind: CustomResourceDefinition\n") {
			t.Error("helm uninstall would delete a CRD, and all objects of its kind")
		}
		if diff := cmp.Diff(want, objects(t, strings.ReplaceAll(rendered, keep, ""))); diff != "" {
			t.Errorf("config/%s (-) and the chart (+):\n%s", dir, diff)
		}
	}
}

func TestEveryValueReachesTheDeployment(t *testing.T) {
	rendered := lifeboat.Succeed(t, chart(t, "-n", "2026", "--set", "image=r/a:1,hadoopImage=r/b:1,replicas=3,resources.limits.memory=1Gi,"+
		"podAnnotations.a=b,imagePullSecrets[0].name=pull,nodeSelector.pool=ops,tolerations[0].key=spot,affinity.nodeAffinity.x=near,priorityClassName=high")).Stdout
	deployment := fmt.Sprintf("%#v", objects(t, rendered)["Deployment/lifeboat-operator"])
	for _, want := range []string{
		`"image":"r/a:1"`, `"value":"r/a:1"`, `"value":"r/b:1"`, `"replicas":3`, `"memory":"1Gi"`, `"a":"b"`, `"name":"pull"`,
		`"pool":"ops"`, `"key":"spot"`, `"x":"near"`, `"priorityClassName":"high"`, `"namespace":"2026"`,
	} {
		if !strings.Contains(deployment, want) {
			t.Errorf("the Deployment lacks %s: %s", want, deployment)
		}
	}
	if strings.Contains(rendered, "lifeboat-system") {
		t.Error("the chart does not keep to the release's namespace")
	}
	if result := lifeboat.Run(t, chart(t, "--set", "replica=3")); result.ExitCode == 0 || !strings.Contains(result.Stderr, "replica") {
		t.Errorf("a misspelt value gave %+v", result)
	}
}

func TestAlertsFireWhenTheyShould(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	source := read(t, "controllers/metrics.go") + read(t, "controllers/schedule_metrics.go")
	for name, rule := range map[string]map[string]any{
		"rules.yaml": objects(t, read(t, "config/prometheus/monitoring.yaml"))["PrometheusRule/lifeboat"],
		"site.yaml":  objects(t, read(t, "config/samples/site/alerts.yaml"))["PrometheusRule/site"],
	} {
		rules, err := yaml.Marshal(rule["spec"])
		if err := errors.Join(err, os.WriteFile(filepath.Join(dir, name), rules, 0o600)); err != nil {
			t.Fatal(err)
		}
		for _, metric := range regexp.MustCompile(`lifeboat_\w+`).FindAllString(string(rules), -1) {
			if !strings.Contains(source, `"`+metric+`"`) {
				t.Errorf("the operator has no metric %s", metric)
			}
		}
	}
	tests, _ := filepath.Glob(filepath.Join(dir, "*_test.yaml"))
	lifeboat.Succeed(t, exec.Command("promtool", append([]string{"test", "rules"}, tests...)...))
}

func TestWorkflowIsValid(t *testing.T) {
	lifeboat.Succeed(t, tool(t, "actionlint", ".github/workflows/test.yaml"))
}
