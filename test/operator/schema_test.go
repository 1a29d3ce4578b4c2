package operator

import (
	"fmt"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/jobspec"
)

const (
	wordCount = "builtin: {name: wordcount}, input: [in], output: out"
	streaming = "streaming: {mapper: cat}, input: [in], output: out"
	jar       = "jar: {uri: a.jar}"
)

func TestClusterAndRunAgreeOnWhatIsValid(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	const valid = ""
	for _, c := range [][2]string{
		{wordCount, valid},
		{"builtin: {name: teragen, args: ['10']}, output: out", valid},
		{"program: {command: [/app]}", valid},
		{jar + ", conf: {mapreduce.job.reduces: '4', lifeboat.memory: '1'}, placement: Auto, fallback: {maxInputSize: 1e9}", valid},
		{"", "exactly one of"},
		{wordCount + ", " + jar, "exactly one of"},
		{jar + ", reducers: 2", "not for jars"},
		{"jar: {uri: -files}", "spec.jar.uri"},
		{"streaming: {mapper: cat}, output: out", "input is required"},
		{"builtin: {name: wordcount}, input: [in]", "output is required"},
		{"program: {command: [/app]}, input: [in]", "output is required"},
		{"builtin: {name: teragen, args: ['1']}, input: [in], output: out", "teragen takes no input"},
		{"builtin: {name: teragen}, output: out", "number of rows"},
		{"builtin: {name: grep}, input: [in], output: out", "takes an expression"},
		{"builtin: {name: wordcount, args: [x]}, input: [in], output: out", "only grep and teragen"},
		{"builtin: {name: sort}, input: [in], output: out", "spec.builtin.name"},
		{wordCount + ", mapParallelism: 0", "spec.mapParallelism"},
		{wordCount + ", reduceParallelism: -1", "spec.reduceParallelism"},
		{wordCount + ", mapParalelism: 1", `unknown field "spec.mapParalelism"`},
		{streaming + ", mapperThreads: 4", "not for streaming"},
		{wordCount + ", placement: Auto", "only streaming jobs and jars"},
		{jar + ", placement: Local, fallback: {afterSeconds: 5}", "fallback needs placement"},
		{wordCount + ", fallback: {afterSeconds: 5}", "fallback needs placement"},
		{jar + ", fallback: {queuedSeconds: 5, resources: {limits: {cpu: 16}}}", valid},
		{jar + ", retryPolicy: BeforeStart, fallback: {resources: {}}", "BeforeStart forbids"},
		{"script: {command: [a]}, fallback: {resources: {}}", "must be repeatable"},
		{"script: {command: [a], repeatable: true}, fallback: {resources: {}}", valid},
		{jar + ", waitFor: {paths: []}", "spec.waitFor.paths"},
		{jar + ", placement: YARN, hadoop: {standbyMappings: [{from: a, to: b}]}", "cannot use a standby copy"},
		{jar + ", history: {}", "spec.history.uri"},
		{jar + ", className: ETL", "spec.className"},
		{jar + ", conf: {lifeboat.standby.cause: x}", "repeats a field"},
		{wordCount + ", libJars: [{uri: a.jar}]", "libJars is for"},
		{wordCount + ", script: {command: [a]}", "exactly one"},
		{"script: {command: []}", "spec.script.command"},
		{"script: {command: [a]}, output: /out", "not for scripts"},
		{"script: {command: [a]}, files: [{uri: a}], pod: {workingDir: /a}", "leave out pod.workingDir"},
		{wordCount + ", conf: {compress: true}", "spec.conf.compress"},
		{wordCount + ", conf: {'a=b': c}", "property's name"},
		{wordCount + ", reducers: 1, conf: {mapred.reduce.tasks: '2'}", "repeats the field reducers"},
		{wordCount + ", conf: {mapred.input.dir: x}", "repeats the field input"},
		{wordCount + ", conf: {mapreduce.output.fileoutputformat.outputdir: x}", "repeats the field output"},
		{wordCount + ", mapParallelism: 1, conf: {mapreduce.local.map.tasks.maximum: '2'}", "repeats the field mapParallelism"},
		{wordCount + ", reduceParallelism: 1, conf: {mapreduce.local.reduce.tasks.maximum: '2'}", "repeats the field reduceParallelism"},
		{wordCount + ", conf: {lifeboat.output.policy: Replace}", "repeats a field"},
		{wordCount + ", conf: {lifeboat.persistent.paths: /}", "only the operator"},
		{"streaming: {env: {'A B': c}}, input: [in], output: out", "variable's name"},
		{wordCount + ", files: [{}]", "exactly one of configMapRef and uri"},
		{wordCount + ", files: [{uri: 'a,b'}]", "spec.files[0].uri"},
		{wordCount + ", scratch: {sizeLimit: 1Gi, claimName: a}", "not both"},
		{wordCount + ", pod: {volumes: [{name: a, hostPath: {path: /}}]}", "hostPath"},
		{wordCount + ", pod: {volumes: [{name: a}]}", "exactly one of persistentVolumeClaim"},
		{wordCount + ", pod: {volumes: [{name: a, emptyDir: {}}, {name: a, emptyDir: {}}]}", "Duplicate"},
		{wordCount + ", pod: {volumes: [{name: lifeboat-bin, emptyDir: {}}]}", "are taken"},
		{wordCount + ", pod: {volumeMounts: [{name: a, mountPath: /lifeboat/bin}]}", "is taken"},
		{wordCount + ", pod: {securityContext: {runAsUser: 0}}", "runAsUser"},
	} {
		spec, want := c[0], c[1]
		for judge, err := range map[string]error{
			"the cluster": s.tryCreate("job", spec, client.DryRunAll),
			"run -f":      new(jobspec.Manifest).Load(strings.NewReader(jobManifest("job", spec))),
		} {
			if (err == nil) != (want == valid) || !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("%s\n%s says: %v\nwant: %q", spec, judge, err, want)
			}
		}
	}
}

// One stored job that Go cannot decode would stop the operator's watch on all.
func TestWhateverIsAdmittedDecodes(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	places := []string{
		"scratch: {sizeLimit: %s}", "pod: {resources: {limits: {cpu: %s}}}", "pod: {volumes: [{name: a, emptyDir: {sizeLimit: %s}}]}",
		"reducers: %s", "activeDeadlineSeconds: %s", "pod: {securityContext: {fsGroup: %s}}",
		"pod: {volumes: [{name: a, secret: {defaultMode: %s}}]}",
	}
	values := []string{"1", "'1e1.5'", "'1e99'", "'1e999999999999999999999'", "'9999999999999999999999Ei'", "2147483648", "-2147483649",
		"9223372036854775808", "-9223372036854775809", "1.0e+30", "1.5", "'.5Ki'"}
	admitted := 0
	for i, place := range places {
		for j, value := range values {
			if s.tryCreate(fmt.Sprintf("job-%d-%d", i, j), wordCount+", "+fmt.Sprintf(place, value)) == nil {
				admitted++
			}
		}
	}
	var jobs v1alpha1.MapReduceJobList
	s.must(admin.List(t.Context(), &jobs, client.InNamespace(s.namespace)))
	if len(jobs.Items) != admitted || admitted < len(places) {
		t.Errorf("%d jobs were admitted and %d decode", admitted, len(jobs.Items))
	}
	if got := jobs.Items[0].Status.ObservedGeneration; got != -1 {
		t.Errorf("a job that no operator has seen has observedGeneration %d", got)
	}
}
