package convert

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	yaml "go.yaml.in/yaml/v2"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
)

// Objects returns the ConfigMaps, the Secret if it is asked for, and last the job or schedule.
func (r *Result) Objects(withSecret bool) ([]*unstructured.Unstructured, error) {
	var typed []any
	for _, configMap := range r.ConfigMaps {
		typed = append(typed, configMap)
	}
	if withSecret && r.Secret != nil {
		for _, key := range slices.Sorted(maps.Keys(r.Secret.Data)) {
			if r.Secret.Data[key] == nil {
				return nil, invalid("the command refers to ${env.%s}, which is not set in this shell", key)
			}
		}
		typed = append(typed, r.Secret)
	}
	if r.Schedule != nil {
		typed = append(typed, r.Schedule)
	} else {
		typed = append(typed, r.Job)
	}
	var objects []*unstructured.Unstructured
	for _, object := range typed {
		fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object)
		if err != nil {
			return nil, err
		}
		objects = append(objects, &unstructured.Unstructured{Object: fields})
	}
	return objects, nil
}

// YAML returns the manifest, which holds no credential, and what to know
// before applying it.
func (r *Result) YAML() (manifest []byte, notes []string, err error) {
	objects, err := r.Objects(false)
	if err != nil {
		return nil, nil, err
	}
	notes = slices.Clone(r.Notes)
	var text bytes.Buffer
	// This encoder, unlike those that go through JSON, keeps control characters.
	encoder := yaml.NewEncoder(&text)
	for _, object := range objects {
		if err := encoder.Encode(object.Object); err != nil {
			return nil, nil, err
		}
		if annotation, _ := json.Marshal(object); len(annotation) >= apivalidation.TotalAnnotationSizeLimitB {
			notes = append(notes, fmt.Sprintf("%s is too large for a plain `kubectl apply`: add --server-side.", object.GetName()))
		}
	}
	if r.Secret != nil && len(r.Secret.Data) > 0 {
		keys := slices.Sorted(maps.Keys(r.Secret.Data))
		create := "kubectl create secret generic " + r.Secret.Name
		if r.Secret.Namespace != "" {
			create += " -n " + r.Secret.Namespace
		}
		for _, key := range keys {
			create += fmt.Sprintf(` --from-literal=%s="$%[1]s"`, key)
		}
		notes = append(notes, fmt.Sprintf("Credentials were left out. Export %s for `lifeboat run`, and then for a cluster:\n  %s", strings.Join(keys, ", "), create))
	}
	err = encoder.Close()
	return text.Bytes(), notes, err
}
