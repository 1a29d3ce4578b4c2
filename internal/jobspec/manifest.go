package jobspec

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metavalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation"
	strictjson "sigs.k8s.io/json"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// A Manifest is what YAML or JSON files hold that a job can use.
type Manifest struct {
	// At is the time for which each schedule adds a job, as a person typed it.
	// Empty means now. Set it before Load.
	At string
	// Jobs are valid, have their defaults, and keep the files' order.
	Jobs       []*v1alpha1.MapReduceJob
	Schedules  []*v1alpha1.MapReduceSchedule
	Classes    []*v1alpha1.MapReduceClass
	ConfigMaps []*corev1.ConfigMap
	Secrets    []*corev1.Secret
	// Ignored names the other objects, as kind/name.
	Ignored []string
}

// Load adds the documents of one file to m.
func (m *Manifest) Load(file io.Reader) error { return eachDocument(file, m.add) }

func (m *Manifest) add(value any) error {
	fields, _ := value.(map[string]any)
	object := unstructured.Unstructured{Object: fields}
	kind, name := object.GetKind(), cmp.Or(object.GetName(), object.GetGenerateName())
	var err error
	switch {
	case kind == "":
		return errors.New("not a Kubernetes object: it has no kind")
	case strings.HasSuffix(kind, "List") && object.IsList():
		for _, item := range fields["items"].([]any) {
			if err := m.add(item); err != nil {
				return err
			}
		}
	case strings.EqualFold(kind, v1alpha1.ScheduleKind):
		if err = check(object, v1alpha1.ScheduleKind); err == nil {
			err = m.addSchedule(fields)
		}
	case strings.EqualFold(kind, v1alpha1.ClassKind):
		if err = check(object, v1alpha1.ClassKind); err == nil {
			m.Classes, err = appendDecoded(m.Classes, fields)
		}
	case strings.EqualFold(kind, v1alpha1.Kind) || object.GroupVersionKind().Group == v1alpha1.GroupVersion.Group:
		if err = check(object, v1alpha1.Kind); err == nil {
			m.Jobs, err = appendDecoded(m.Jobs, fields)
		}
	case kind == "ConfigMap" && len(validation.IsDNS1123Subdomain(name)) > 0:
		// A cluster refuses it too, and here it becomes the name of a folder.
		err = errors.New("metadata.name must be lower-case letters, digits, dots and dashes")
	case kind == "ConfigMap":
		m.ConfigMaps, err = appendDecoded(m.ConfigMaps, fields)
	case kind == "Secret":
		m.Secrets, err = appendDecoded(m.Secrets, fields)
	default:
		m.Ignored = append(m.Ignored, kind+"/"+name)
	}
	if err != nil {
		return fmt.Errorf("%s %q: %w", kind, name, err)
	}
	return nil
}

// check gives an object that should be of one of our kinds its defaults, and says what is wrong with it.
func check(object unstructured.Unstructured, kind string) error {
	if object.GroupVersionKind() != v1alpha1.GroupVersion.WithKind(kind) {
		return fmt.Errorf("it should have apiVersion %s and kind %s, not %q and %q",
			v1alpha1.GroupVersion, kind, object.GetAPIVersion(), object.GetKind())
	}
	if err := admit(kind, object.Object); err != nil {
		return err
	}
	name := cmp.Or(object.GetName(), object.GetGenerateName())
	if name == "" {
		return errors.New("metadata.name is required")
	}
	if problems := metavalidation.NameIsDNSSubdomain(name, object.GetName() == ""); len(problems) > 0 {
		return fmt.Errorf("metadata.name: %s", problems[0])
	}
	return nil
}

// WithClass returns job with its class merged in, from the same files.
func (m *Manifest) WithClass(job *v1alpha1.MapReduceJob) (*v1alpha1.MapReduceJob, error) {
	class, _ := find(m.Classes, v1alpha1.ClassKind, job.Namespace, ClassName(&job.Spec)) // WithClass knows whether it may be missing.
	merged, err := WithClass(job, class)
	return merged, failure.Default(failure.InvalidJob, err)
}

// appendDecoded refuses unknown fields, as kubectl does. It also refuses a second
// object of one name, which in a cluster would replace the first.
func appendDecoded[T any, Object interface {
	*T
	metav1.Object
}](objects []Object, fields map[string]any) ([]Object, error) {
	data, err := json.Marshal(fields)
	if err != nil {
		return objects, err
	}
	object := Object(new(T))
	unknown, err := strictjson.UnmarshalStrict(data, object)
	if err = cmp.Or(append(unknown, err)...); err != nil {
		return objects, err
	}
	for _, earlier := range objects {
		// An object with no namespace goes wherever the others go.
		a, b := earlier.GetNamespace(), object.GetNamespace()
		if object.GetName() == "" || earlier.GetName() != object.GetName() || cmp.Or(a, b) != cmp.Or(b, a) {
			continue
		}
		if reflect.DeepEqual(earlier, object) {
			return objects, nil
		}
		return objects, errors.New("a different object of this name came earlier; give each a name of its own")
	}
	return append(objects, object), nil
}
