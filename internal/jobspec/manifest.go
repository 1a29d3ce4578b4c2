package jobspec

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	corev1 "k8s.io/api/core/v1"
	metavalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	strictjson "sigs.k8s.io/json"
	"sigs.k8s.io/yaml"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// maxManifest is many times what a cluster stores in one object.
const maxManifest = 64 << 20

// A Manifest is what YAML or JSON files hold that a job can use.
type Manifest struct {
	// Jobs are valid, have their defaults, and keep the files' order.
	Jobs       []*v1alpha1.MapReduceJob
	ConfigMaps []*corev1.ConfigMap
	Secrets    []*corev1.Secret
	// Ignored names the other objects, as kind/name.
	Ignored []string
}

// Load adds the documents of one file to m.
func (m *Manifest) Load(file io.Reader) error {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxManifest+1))
	if err != nil {
		return err
	}
	if len(data) > maxManifest {
		return failure.New(failure.LimitExceeded, "a manifest holds at most %d MiB", maxManifest>>20)
	}
	// YAML ends a line at a lone CR too, and the reader that finds "---" does not.
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	documents := utilyaml.NewYAMLReader(bufio.NewReader(strings.NewReader(text)))
	for n := 1; ; n++ {
		document, err := documents.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = m.addDocument(document)
		}
		if err != nil {
			return failure.New(failure.InvalidJob, "document %d: %w", n, err)
		}
	}
}

func (m *Manifest) addDocument(document []byte) error {
	data, err := yaml.YAMLToJSONStrict(document)
	if err != nil {
		return err
	}
	var value any
	if err := json.Unmarshal(data, &value); err != nil || value == nil {
		return err
	}
	return m.add(value)
}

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
			err = errors.Join(err, m.add(item))
		}
		return err
	case strings.EqualFold(kind, v1alpha1.Kind) || object.GroupVersionKind().Group == v1alpha1.GroupVersion.Group:
		err = m.addJob(object)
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

func (m *Manifest) addJob(object unstructured.Unstructured) (err error) {
	if object.GroupVersionKind() != v1alpha1.GroupVersion.WithKind(v1alpha1.Kind) {
		return fmt.Errorf("a job has apiVersion %s and kind %s, not %q and %q",
			v1alpha1.GroupVersion, v1alpha1.Kind, object.GetAPIVersion(), object.GetKind())
	}
	if err := admit(object.Object); err != nil {
		return err
	}
	name := cmp.Or(object.GetName(), object.GetGenerateName())
	if name == "" {
		return errors.New("metadata.name is required")
	}
	if problems := metavalidation.NameIsDNSSubdomain(name, object.GetName() == ""); len(problems) > 0 {
		return fmt.Errorf("metadata.name: %s", problems[0])
	}
	m.Jobs, err = appendDecoded(m.Jobs, object.Object)
	return err
}

// appendDecoded refuses unknown fields, as kubectl does.
func appendDecoded[T any](objects []*T, fields map[string]any) ([]*T, error) {
	data, err := json.Marshal(fields)
	if err != nil {
		return objects, err
	}
	object := new(T)
	unknown, err := strictjson.UnmarshalStrict(data, object)
	if err = cmp.Or(err, errors.Join(unknown...)); err != nil {
		return objects, err
	}
	return append(objects, object), nil
}
