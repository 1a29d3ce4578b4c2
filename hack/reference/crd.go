package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	apiextensions "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/lifeboat-mr/lifeboat/config/crd"
)

const introduction = `<!-- Generated from api/ by "make generate". -->
# Resource reference

Every field of Lifeboat's resources. In a cluster, ` + "`kubectl explain mrj.spec`" + ` prints the same text.

| Kind | API version | Short name | How it behaves |
|---|---|---|---|
`

// resources are in the order of the page. A type that several of them hold is
// described with the first.
var resources = []struct{ definition, prefix, manual string }{
	{crd.YAML, "", "operator.md"},
	{crd.ClassYAML, "class.", "classes.md"},
	{crd.ScheduleYAML, "schedule.", "schedules.md"},
}

// kubernetesTypes are the fields whose insides Kubernetes documents.
var kubernetesTypes = []string{
	"affinity", "conditions", "configMap", "csi", "emptyDir", "env", "envFrom", "hostAliases", "imagePullSecrets",
	"persistentVolumeClaim", "projected", "secret", "tolerations", "volumeMounts",
}

type schema = apiextensions.JSONSchemaProps

// crdPage describes the resources, from the schemas that are generated from the types.
func crdPage() (string, error) {
	var index, body strings.Builder
	described := sections{}
	for _, resource := range resources {
		var definition apiextensions.CustomResourceDefinition
		if err := yaml.Unmarshal([]byte(resource.definition), &definition); err != nil {
			return "", err
		}
		names, version := definition.Spec.Names, definition.Spec.Versions[0]
		root := version.Schema.OpenAPIV3Schema
		fmt.Fprintf(&index, "| [%s](#%s) | `%s/%s` | `%s` | [%s](%[6]s) |\n",
			names.Kind, anchor(names.Kind), definition.Spec.Group, version.Name, names.ShortNames[0], resource.manual)
		fmt.Fprintf(&body, "\n## %s\n\n%s\n", names.Kind, prose(root.Description))
		for _, part := range []string{"spec", "status"} {
			_, text := described.add(resource.prefix+part, root.Properties[part])
			body.WriteString(text)
		}
	}
	return introduction + index.String() + body.String(), nil
}

func anchor(heading string) string {
	return strings.ToLower(strings.NewReplacer(".", "", "[]", "").Replace(heading))
}

// sections holds the heading of each object that the page describes, by its schema.
type sections map[string]string

// add returns the heading under which an object is described, and the text to
// add to the page, which is empty if an earlier section has the same fields.
func (s sections) add(path string, object schema) (heading, text string) {
	key, _ := json.Marshal([]any{object.Properties, object.XValidations}) // It was decoded from JSON.
	if earlier, ok := s[string(key)]; ok {
		return earlier, ""
	}
	s[string(key)] = path
	return path, s.describe(path, object)
}

// describe describes an object, and then each object inside it.
func (s sections) describe(path string, object schema) string {
	var table, rules, below strings.Builder
	addRules := func(prefix string, of schema) {
		for _, rule := range of.XValidations {
			fmt.Fprintf(&rules, "- %s%s\n", prefix, prose(rule.Message))
		}
	}
	addRules("", object)
	for _, name := range slices.Sorted(maps.Keys(object.Properties)) {
		field := object.Properties[name]
		inner, innerPath, label := field, path+"."+name, "`"+name+"`"
		if field.Items != nil {
			inner, innerPath = *field.Items.Schema, innerPath+"[]"
		}
		if len(inner.Properties) > 0 && !slices.Contains(kubernetesTypes, name) {
			heading, text := s.add(innerPath, inner)
			label = fmt.Sprintf("[%s](#%s)", label, anchor(heading))
			below.WriteString(text)
		} else {
			addRules(label+": ", field)
		}
		facts := append([]string{typeOf(field)}, limits(field)...)
		if slices.Contains(object.Required, name) {
			facts = append(facts, "required")
		}
		fmt.Fprintf(&table, "| %s | %s | %s |\n", label, strings.Join(facts, "; "), prose(field.Description))
	}
	text := fmt.Sprintf("\n### %s\n\n| Field | Value | Meaning |\n|---|---|---|\n%s", path, &table)
	if rules.Len() > 0 {
		text += "\nRules, in the words with which a manifest is refused:\n\n" + rules.String()
	}
	return text + below.String()
}

func typeOf(s schema) string {
	switch {
	case len(s.Enum) > 0:
		var choices []string
		for _, choice := range s.Enum {
			choices = append(choices, literal(choice.Raw))
		}
		return strings.Join(choices, ", ")
	case s.XIntOrString:
		return "quantity"
	case s.Format == "date-time":
		return "time"
	case s.Items != nil:
		return "list of " + typeOf(*s.Items.Schema)
	case s.AdditionalProperties != nil:
		return "map of " + typeOf(*s.AdditionalProperties.Schema)
	}
	return s.Type
}

func limits(s schema) (facts []string) {
	if s.Default != nil {
		facts = append(facts, "default "+literal(s.Default.Raw))
	}
	// The bounds of the type itself tell a reader nothing.
	if s.Minimum != nil && *s.Minimum > math.MinInt32 {
		facts = append(facts, fmt.Sprint("at least ", *s.Minimum))
	}
	if s.Maximum != nil && *s.Maximum < math.MaxInt32 {
		facts = append(facts, fmt.Sprint("at most ", *s.Maximum))
	}
	for unit, most := range map[string]*int64{"items": s.MaxItems, "entries": s.MaxProperties, "characters": s.MaxLength} {
		if most != nil { // A type has only one of the three.
			facts = append(facts, fmt.Sprintf("at most %d %s", *most, unit))
		}
	}
	return facts
}

func literal(raw json.RawMessage) string { return "`" + strings.Trim(string(raw), `"`) + "`" }

// prose makes a Go comment fit a cell of a Markdown table.
func prose(comment string) string {
	return strings.NewReplacer("|", `\|`, "*", `\*`, "_", `\_`, "<", `\<`).Replace(strings.Join(strings.Fields(comment), " "))
}
