// Package released fails when something that a release offered has gone or changed.
// testdata holds one listing for each released commit, and is never rewritten. At a
// release, add one with: go test ./test/released -record COMMIT
package released

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
	apiextensions "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/lifeboat-mr/lifeboat/config/crd"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

const module = "github.com/lifeboat-mr/lifeboat/"

var record = flag.String("record", "", "write the listing of this tree, as that of the given commit")

// succeededBy holds the released lines that have changed on purpose and still mean the same.
var succeededBy = map[string]string{
	// Unset still means Local. A schema default would hide the placement of a job's class.
	`field MapReduceJob/v1alpha1.spec.placement type=string default="Local" required=[]`: `field MapReduceJob/v1alpha1.spec.placement type=string default=null required=[]`,
}

func TestNothingReleasedIsGone(t *testing.T) {
	offered := slices.Concat(goAPI(t), commandLine(t), properties(), resource(t))
	slices.Sort(offered)
	if *record != "" {
		must(t, os.WriteFile(filepath.Join("testdata", *record+".txt"), []byte(strings.Join(slices.Compact(offered), "\n")+"\n"), 0o644))
	}
	listings, _ := filepath.Glob("testdata/*.txt")
	if len(listings) == 0 {
		t.Fatal("there is no listing to compare with")
	}
	for _, name := range listings {
		text, err := os.ReadFile(name)
		must(t, err)
		for line := range strings.Lines(string(text)) {
			line = strings.TrimSpace(line)
			if _, found := slices.BinarySearch(offered, cmp.Or(succeededBy[line], line)); !found {
				t.Errorf("%s had: %s", name, line)
			}
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// goAPI gives each field and method a line of its own, so that a struct may grow.
// An interface has one line, since a new method would break its implementations.
func goAPI(t *testing.T) (lines []string) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes, Dir: lifeboat.Root(t)},
		"./api/...", "./config/...", "./controllers/...", "./executor/...")
	must(t, err)
	add := func(prefix string, object types.Object) {
		if object.Exported() {
			lines = append(lines, "go "+prefix+types.ObjectString(object, func(p *types.Package) string { return strings.TrimPrefix(p.Path(), module) }))
		}
	}
	for _, p := range loaded {
		if strings.Contains(p.PkgPath, "/internal") {
			continue
		}
		for _, name := range p.Types.Scope().Names() {
			object := p.Types.Scope().Lookup(name)
			if !object.Exported() {
				continue
			}
			if constant, ok := object.(*types.Const); ok {
				lines = append(lines, fmt.Sprintf("go value %s.%s = %s", p.Name, name, constant.Val().ExactString()))
			}
			_, isType := object.(*types.TypeName)
			if fields, ok := object.Type().Underlying().(*types.Struct); ok && isType {
				lines = append(lines, "go struct "+p.Name+"."+name)
				for field := range fields.Fields() {
					add(p.Name+"."+name+" ", field)
				}
			} else {
				add("", object)
			}
			if named, ok := object.Type().(*types.Named); ok && isType {
				for method := range named.Methods() {
					add("", method)
				}
			}
		}
	}
	return lines
}

func commandLine(t *testing.T) (lines []string) {
	completions := func(words ...string) (offered []string) {
		text := lifeboat.Succeed(t, lifeboat.Command(t, append([]string{"__complete"}, words...)...)).Stdout
		for _, match := range regexp.MustCompile(`(?m)^([\w-]+)\t`).FindAllStringSubmatch(text, -1) {
			offered = append(offered, match[1])
		}
		return offered
	}
	for _, verb := range completions("") {
		lines = append(lines, "verb "+verb)
		for _, flag := range completions(verb, "-") {
			lines = append(lines, "flag "+verb+" "+flag)
		}
	}
	return lines
}

func properties() (lines []string) {
	for _, setting := range settings.Table() {
		lines = append(lines, "property "+setting.Property)
		if setting.OldProperty != "" {
			lines = append(lines, "property "+setting.OldProperty)
		}
	}
	return lines
}

func resource(t *testing.T) (lines []string) {
	var definition apiextensions.CustomResourceDefinition
	must(t, yaml.Unmarshal([]byte(crd.YAML), &definition))
	var walk func(path string, schema *apiextensions.JSONSchemaProps)
	walk = func(path string, schema *apiextensions.JSONSchemaProps) {
		initial, _ := json.Marshal(schema.Default)
		lines = append(lines, fmt.Sprintf("field %s type=%s default=%s required=%s", path, schema.Type, initial, schema.Required))
		for _, choice := range schema.Enum {
			lines = append(lines, fmt.Sprintf("field %s may be %s", path, choice.Raw))
		}
		for name, child := range schema.Properties {
			walk(path+"."+name, &child)
		}
		if schema.Items != nil {
			walk(path+"[]", schema.Items.Schema)
		}
	}
	for _, version := range definition.Spec.Versions {
		walk(definition.Spec.Names.Kind+"/"+version.Name, version.Schema.OpenAPIV3Schema)
	}
	return lines
}
