package jobspec

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

// specField returns the field at a path such as fallback.afterSeconds. Where a parent
// is missing, it adds one if create is true, and otherwise returns no value.
func specField(spec *v1alpha1.MapReduceJobSpec, path string, create bool) reflect.Value {
	value := reflect.ValueOf(spec)
	for name := range strings.SplitSeq(path, ".") {
		if value.Kind() == reflect.Pointer && value.IsNil() {
			if !create {
				return reflect.Value{}
			}
			value.Set(reflect.New(value.Type().Elem()))
		}
		value = reflect.Indirect(value).FieldByNameFunc(func(goName string) bool { return strings.EqualFold(goName, name) })
	}
	return value
}

// fieldsOf returns the fields that spec sets, by path. It looks inside those that a class is merged into.
func fieldsOf(spec *v1alpha1.MapReduceJobSpec) map[string]any {
	fields, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(spec) // The API's types always convert.
	for _, parent := range []string{"fallback", "hadoop", "pod"} {
		children, _ := fields[parent].(map[string]any)
		delete(fields, parent)
		for name, value := range children {
			fields[parent+"."+name] = value
		}
	}
	return fields
}

// settingOptions returns the options for the fields of spec that are settings.
func settingOptions(spec *v1alpha1.MapReduceJobSpec) (options []string) {
	for _, setting := range settings.Table() {
		if setting.Field == "" {
			continue
		}
		value := specField(spec, setting.Field, false)
		if !value.IsValid() || value.IsZero() {
			continue
		}
		text := fmt.Sprint(reflect.Indirect(value))
		if size, ok := value.Interface().(*resource.Quantity); ok {
			text = fmt.Sprint(size.Value())
		}
		switch {
		case text == setting.Default:
		case setting.Flag == "":
			options = append(options, Property(setting.Property, text)...)
		default:
			options = append(options, "--"+setting.Flag+"="+text)
		}
	}
	return options
}

// SetField stores a setting's value, as its Parse returned it, in the field at path.
func SetField(spec *v1alpha1.MapReduceJobSpec, path string, value any) {
	switch typed := value.(type) {
	case int:
		value = new(int32(typed))
	case int64:
		value = resource.NewQuantity(typed, resource.BinarySI)
	case time.Duration:
		value = new(int32(min(math.Ceil(typed.Seconds()), math.MaxInt32)))
	}
	target := specField(spec, path, true)
	target.Set(reflect.ValueOf(value).Convert(target.Type()))
}
