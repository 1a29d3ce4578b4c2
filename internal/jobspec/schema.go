package jobspec

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"sigs.k8s.io/yaml"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/config/crd"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// maxProblems is how many mistakes one error spells out.
const maxProblems = 10

// rules is a CRD, prepared by the API server's own code.
type rules struct {
	structure *schema.Structural
	openAPI   validation.SchemaValidator
	cel       *cel.Validator
}

// rulesOf holds each kind's rules, which are prepared on first use.
var rulesOf = map[string]func() (*rules, error){
	v1alpha1.Kind:         sync.OnceValues(func() (*rules, error) { return loadRules(crd.YAML) }),
	v1alpha1.ScheduleKind: sync.OnceValues(func() (*rules, error) { return loadRules(crd.ScheduleYAML) }),
	v1alpha1.ClassKind:    sync.OnceValues(func() (*rules, error) { return loadRules(crd.ClassYAML) }),
}

func loadRules(text string) (*rules, error) {
	var definition apiextensionsv1.CustomResourceDefinition
	if err := yaml.Unmarshal([]byte(text), &definition); err != nil {
		return nil, err
	}
	var props apiextensions.JSONSchemaProps
	versioned := definition.Spec.Versions[0].Schema.OpenAPIV3Schema
	if err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(versioned, &props, nil); err != nil {
		return nil, err
	}
	structure, err := schema.NewStructural(&props)
	if err != nil {
		return nil, err
	}
	openAPI, _, err := validation.NewSchemaValidator(&props)
	if err != nil {
		return nil, err
	}
	return &rules{structure, openAPI, cel.NewValidator(structure, true, celconfig.PerCallLimit)}, nil
}

// Validate checks a job's spec as a cluster would. It does not change the job.
func Validate(job *v1alpha1.MapReduceJob) error {
	object, err := runtime.DefaultUnstructuredConverter.ToUnstructured(job)
	if err != nil {
		return err
	}
	return failure.Default(failure.InvalidJob, admit(v1alpha1.Kind, object))
}

// admit gives a decoded object of one of our kinds its defaults, and names all that is wrong with it.
func admit(kind string, object map[string]any) error {
	rules, err := rulesOf[kind]()
	if err != nil {
		return fmt.Errorf("load the built-in CRD: %w", err)
	}
	// A cluster ignores the status in a manifest too.
	delete(object, "status")
	if values, _ := measure(object["spec"]); values > maxJobValues {
		return failure.New(failure.LimitExceeded, "a job's spec holds at most %d values", maxJobValues)
	}

	var problems []string
	track := schema.UnknownFieldPathOptions{TrackUnknownFieldPaths: true}
	for _, path := range pruning.PruneWithOptions(object, rules.structure, true, track) {
		problems = append(problems, fmt.Sprintf("unknown field %q", path))
	}
	defaulting.PruneNonNullableNullsWithoutDefaults(object, rules.structure)
	defaulting.Default(object, rules.structure)

	invalid := validation.ValidateCustomResource(nil, object, rules.openAPI)
	invalid = append(invalid, listtype.ValidateListSetsAndMaps(nil, rules.structure, object)...)
	// CEL assumes the right types, and a misspelt field would trip it for the wrong reason.
	if len(invalid) == 0 && len(problems) == 0 {
		invalid, _ = rules.cel.Validate(context.Background(), nil, rules.structure, object, nil, celconfig.RuntimeCELCostBudget)
	}
	for _, err := range invalid {
		problems = append(problems, explain(err))
	}
	if len(problems) == 0 {
		return nil
	}
	slices.Sort(problems)
	if len(problems) > maxProblems {
		problems = append(problems[:maxProblems], fmt.Sprintf("and %d more", len(problems)-maxProblems))
	}
	return fmt.Errorf("%.4000s", strings.Join(problems, "; "))
}

func explain(err *field.Error) string {
	if err.Type == field.ErrorTypeTypeInvalid && strings.Contains(err.Detail, "must be of type string") {
		switch err.BadValue {
		case "boolean", "integer", "number":
			return fmt.Sprintf("%s must be a string, and YAML read a value of type %s: put quotes around it", err.Field, err.BadValue)
		}
	}
	if err.Type == field.ErrorTypeInvalid && !strings.Contains(err.Detail, " in body ") {
		// The value is a whole object, and the rule's message says it all.
		return err.Field + ": " + err.Detail
	}
	return err.Error()
}
