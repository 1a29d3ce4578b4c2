package jobspec

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

// howFields are no settings, and say only how a job runs. An edit to one of them
// never reruns a job that has succeeded.
var howFields = []string{
	"hadoop.configMapRef", "hadoop.kerberos.keytabSecretKeyRef", "hadoop.pathMappings", "scratch", "pod", "backoffLimit",
	"disruptionLimit", "startDeadlineSeconds", "activeDeadlineSeconds", "podTTLSecondsAfterFinished", "suspend", "script.repeatable",
	"className", "waitFor", "fallback.resources", "hadoop.standbyMappings", "ttlSecondsAfterFinished",
}

func TestEveryFieldIsClassifiedForTheRunHash(t *testing.T) {
	inHash := map[string]bool{}
	for _, path := range slices.Concat(workFields, howFields) {
		inHash[path] = slices.Contains(workFields, path)
	}
	for _, setting := range settings.Table() {
		inHash[setting.Field] = setting.InRunHash
	}
	var check func(prefix string, parent reflect.Type)
	check = func(prefix string, parent reflect.Type) {
		for field := range parent.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			want, classified := inHash[prefix+name]
			switch {
			case classified:
				job := &v1alpha1.MapReduceJob{}
				fill(specField(&job.Spec, prefix+name, true))
				if reruns := RunID(job) != RunID(&v1alpha1.MapReduceJob{}); reruns != want {
					t.Errorf("an edit to %s reruns the job: %t", prefix+name, reruns)
				}
			case field.Type.Kind() == reflect.Pointer && field.Type.Elem().Kind() == reflect.Struct && field.Type.Elem().PkgPath() == parent.PkgPath():
				check(prefix+name+".", field.Type.Elem())
			default:
				t.Errorf("%s is in neither the table of settings, workFields nor howFields", prefix+name)
			}
		}
	}
	check("", reflect.TypeFor[v1alpha1.MapReduceJobSpec]())
}

// fill makes a value differ from the zero one.
func fill(value reflect.Value) {
	switch value.Kind() {
	case reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
	case reflect.Slice:
		value.Set(reflect.MakeSlice(value.Type(), 1, 1))
	case reflect.String:
		value.SetString("x")
	case reflect.Bool:
		value.SetBool(true)
	case reflect.Map:
		value.Set(reflect.ValueOf(map[string]string{"a": "b"}))
	default:
		fill(value.Field(0))
	}
}
