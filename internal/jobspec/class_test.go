package jobspec

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
)

// merged loads a job and its default class. Both are the inside of a flow mapping.
func merged(t *testing.T, job, class string) (*v1alpha1.MapReduceJob, error) {
	t.Helper()
	const object = "{apiVersion: lifeboat.dev/v1alpha1, kind: %s, metadata: {name: default, labels: {team: a, app: b}}, spec: {%s}}\n---\n"
	var manifest Manifest
	if err := manifest.Load(strings.NewReader(fmt.Sprintf(object+object, v1alpha1.Kind, job, v1alpha1.ClassKind, class))); err != nil {
		t.Fatal(err)
	}
	return manifest.WithClass(manifest.Jobs[0])
}

func TestAJobBeatsItsClass(t *testing.T) {
	const (
		jar      = "jar: {uri: a.jar}, "
		builtin  = "builtin: {name: wordcount}, input: [in], output: out, "
		takeOver = "placement: Auto, fallback: {afterSeconds: 5, resources: {limits: {cpu: 9}}}"
	)
	for name, c := range map[string]struct{ job, class, want string }{
		"maps by key": {jar + "conf: {a: job}", "conf: {a: class, b: class}", jar + "conf: {a: job, b: class}"},
		"old names":   {jar + "conf: {mapred.job.queue.name: job}", "conf: {mapreduce.job.queuename: class}", jar + "conf: {mapred.job.queue.name: job}"},
		"fields":      {builtin + "reducers: 1", "conf: {mapred.reduce.tasks: '9'}", builtin + "reducers: 1"},
		"lists by name": {jar + "pod: {env: [{name: A, value: job}], volumeMounts: [{name: a, mountPath: /x/}]}",
			"pod: {env: [{name: A, valueFrom: {secretKeyRef: {key: a}}}, {name: B}], volumeMounts: [{name: b, mountPath: /x}, {name: a, mountPath: /z}]}",
			jar + "pod: {env: [{name: B}, {name: A, value: job}], volumeMounts: [{name: a, mountPath: /z}, {name: a, mountPath: /x/}]}"},
		"mappings": {jar + "hadoop: {pathMappings: [{from: /a, to: /job}]}", "hadoop: {configMapRef: {name: site}, pathMappings: [{from: /a/, to: /class}]}",
			jar + "hadoop: {configMapRef: {name: site}, pathMappings: [{from: /a, to: /job}]}"},
		"scratch is whole": {jar + "scratch: {claimName: a}", "scratch: {sizeLimit: 1Gi}", jar + "scratch: {claimName: a}"},
		"requests stay within limits": {jar + "pod: {resources: {limits: {cpu: 1}, requests: {memory: 8Gi}}}", "pod: {resources: {requests: {cpu: 4}, limits: {memory: 1Gi}}}",
			jar + "pod: {resources: {limits: {cpu: 1, memory: 8Gi}, requests: {cpu: 1, memory: 8Gi}}}"},
		"copied labels":    {jar, "pod: {metadata: {copyLabels: [team, absent], labels: {team: class}}}", jar + "pod: {metadata: {copyLabels: [team, absent], labels: {team: a}}}"},
		"a builtin":        {builtin, takeOver, builtin},
		"a local job":      {jar + "placement: Local", takeOver, jar + "placement: Local"},
		"no placement":     {jar, "fallback: {afterSeconds: 5}", jar},
		"not repeated":     {jar + "retryPolicy: BeforeStart", takeOver, jar + "retryPolicy: BeforeStart, placement: Auto, fallback: {afterSeconds: 5}"},
		"only on YARN":     {jar + "placement: YARN, hadoop: {}", "hadoop: {standbyMappings: [{from: /a, to: /b}]}", jar + "placement: YARN, hadoop: {}"},
		"a script's files": {"script: {command: [a]}, files: [{uri: a}]", "pod: {workingDir: /a}", "script: {command: [a]}, files: [{uri: a}]"},
	} {
		got, err := merged(t, c.job, c.class)
		want, _ := merged(t, c.want, "")
		if diff := cmp.Diff(fieldsOf(&want.Spec), fieldsOf(&got.Spec)); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestAJobThatItsClassDoesNotSuit(t *testing.T) {
	for job, want := range map[string]string{
		"className: etl":                                  `no MapReduceClass "etl"`,
		"fallback: {afterSeconds: 5}":                     "fallback needs placement",
		"hadoop: {standbyMappings: [{from: /a, to: /b}]}": "the class says YARN",
	} {
		class := ""
		if strings.Contains(want, "YARN") {
			class = "placement: YARN"
		}
		if _, err := merged(t, "jar: {uri: a.jar}, "+job, class); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", job, err, want)
		}
	}
}

// A field that is added to a class, or to a type that it shares with a job, fails here until it is merged.
func TestEveryFieldOfAClassReachesAJob(t *testing.T) {
	var fillAll func(reflect.Value)
	fillAll = func(value reflect.Value) {
		if value.Kind() == reflect.Pointer {
			value.Set(reflect.New(value.Type().Elem()))
			value = value.Elem()
		}
		switch {
		case value.Kind() == reflect.Struct && value.Type().PkgPath() == reflect.TypeFor[v1alpha1.Pod]().PkgPath():
			for _, field := range value.Fields() {
				fillAll(field)
			}
		case value.Kind() == reflect.Map:
			value.Set(reflect.MakeMap(value.Type()))
			value.SetMapIndex(reflect.ValueOf("a").Convert(value.Type().Key()), reflect.Zero(value.Type().Elem()))
		case value.Kind() == reflect.Slice || value.Kind() == reflect.String:
			fill(value)
		}
	}
	class := &v1alpha1.MapReduceClass{}
	fillAll(reflect.ValueOf(&class.Spec).Elem())
	job, err := WithClass(&v1alpha1.MapReduceJob{Spec: v1alpha1.MapReduceJobSpec{Hadoop: &v1alpha1.Hadoop{}}}, class)
	if err != nil {
		t.Fatal(err)
	}
	for field, want := range reflect.ValueOf(class.Spec).Fields() {
		if got := reflect.ValueOf(job.Spec).FieldByName(field.Name); !reflect.DeepEqual(got.Interface(), want.Interface()) {
			t.Errorf("%s is %+v, want %+v", field.Name, got, want)
		}
	}
}
