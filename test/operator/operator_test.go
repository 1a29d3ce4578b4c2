package operator

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

func TestALifeInEventsAndMetrics(t *testing.T) {
	t.Parallel()
	o := newSandbox(t).startOperator()
	o.create("etl", jar+", placement: Auto")
	job := o.await("etl", "Starting", 1)
	o.runs(job)
	o.await("etl", "Running", 1)
	o.ends(job, report.Report{
		Outcome: report.Failed, Failure: &report.Cause{Reason: failure.OutOfMemory, Message: "100%s of the heap"},
		Jobs: []report.Job{{Engine: report.JavaRunner, Fallback: "rm:8032 refuses connections", ApplicationID: "application_1_1", Diagnostics: "lost"}},
	})
	job = o.await("etl", "Starting", 2)
	o.must(admin.Delete(t.Context(), o.pod(job)))
	o.ends(o.await("etl", "Starting", 3), success)
	job = o.await("etl", "Succeeded", 3)
	if got := job.Status; got.Failures != 1 || got.Disruptions != 1 || got.FallbackReason != "rm:8032 refuses connections" {
		t.Errorf("status is %+v", got)
	}

	want := []string{"FellBack", "OutOfMemory", "PodDeleted", "Running", "Starting", "Starting", "Starting", "Succeeded"}
	var got []string
	o.eventually("the events", func() bool {
		var events eventsv1.EventList
		o.must(admin.List(t.Context(), &events, client.InNamespace(o.namespace)))
		got = nil
		for _, event := range events.Items {
			// Whether the deleted pod is seen before it has gone is a race.
			if event.Reason != "Stopping" {
				got = append(got, event.Reason)
			}
			if event.Reason == "OutOfMemory" && event.Note != "Attempt 1: 100%s of the heap" {
				t.Fatalf("the event says %q", event.Note)
			}
		}
		return len(got) >= len(want)
	})
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("the events are %q, want %q", got, want)
	}
	for _, series := range [][]string{
		{"lifeboat_jobs", `phase="Succeeded"`},
		{"lifeboat_jobs_finished_total", `phase="Succeeded"`, `placement="Local"`},
		{"lifeboat_attempts_failed_total", `cause="OutOfMemory"`},
		{"lifeboat_attempts_failed_total", `cause="Disruption"`},
		{"lifeboat_fallbacks_total", o.namespace},
		{"lifeboat_job_duration_seconds_count"},
	} {
		o.eventually(fmt.Sprint(series, " to be 1"), func() bool { return o.metric(series[0], series[1:]...) == 1 })
	}
}

func TestEveryPodFieldPassesTheRestrictedLevel(t *testing.T) {
	t.Parallel()
	o := newSandbox(t).startOperator()
	o.must(admin.Create(t.Context(), &schedulingv1.PriorityClass{ObjectMeta: metav1.ObjectMeta{Name: o.namespace}}))
	o.create("full", streaming+`, files: [{configMapRef: {name: scripts}}], scratch: {sizeLimit: 7Gi},
 hadoop: {configMapRef: {name: site}, kerberos: {principal: etl, keytabSecretKeyRef: {name: login, key: etl.keytab}}},
 pod: {
  metadata: {labels: {a: the-label}, annotations: {a: the-annotation}},
  image: the-image, imagePullPolicy: Never, imagePullSecrets: [{name: the-pull-secret}], workingDir: /the-folder,
  resources: {requests: {cpu: 123m}, limits: {memory: 456Mi}},
  env: [{name: A, value: the-variable}], envFrom: [{secretRef: {name: the-variables}}],
  volumes: [{name: a, persistentVolumeClaim: {claimName: the-claim}}, {name: b, csi: {driver: the-driver}},
   {name: c, configMap: {name: the-map}}, {name: d, secret: {secretName: the-secret}},
   {name: e, projected: {sources: [{serviceAccountToken: {path: the-token}}]}}, {name: f, emptyDir: {medium: Memory}}],
  volumeMounts: [{name: a, mountPath: /the-mount}],
  serviceAccountName: the-account, securityContext: {runAsUser: 1001, runAsGroup: 1002, supplementalGroups: [1003], fsGroup: 1004},
  nodeSelector: {a: the-node}, tolerations: [{key: the-taint, operator: Exists}], hostAliases: [{ip: 192.0.2.1, hostnames: [the-host]}],
  affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: the-zone}]}},
  priorityClassName: `+o.namespace+"}")
	pod := o.pod(o.await("full", "Starting", 1))
	text, err := json.Marshal(pod)
	o.must(err)
	for word := range strings.FieldsSeq(`the-label the-annotation the-image "imagePullPolicy":"Never" the-pull-secret the-folder 123m 456Mi
		the-variable" the-variables the-claim the-driver the-map the-secret the-token "Memory" the-mount the-account
		:1001 :1002 [1003] :1004 the-node the-taint the-host the-zone 7Gi "scripts" HADOOP_CONF_DIR KRB5_CONFIG etl.keytab copy-self
		"automountServiceAccountToken":false "enableServiceLinks":false "readOnlyRootFilesystem":true "priorityClassName"`) {
		if !strings.Contains(string(text), word) {
			t.Errorf("the pod lacks %s", word)
		}
	}
}

func TestAHostileReportStillFitsInStatus(t *testing.T) {
	t.Parallel()
	o := newSandbox(t).startOperator()
	text := "\x1b[2J\u202e" + strings.Repeat("é", 3000)
	counters := report.Counters{report.FrameworkGroup: {report.MapInputRecords: 5}, text: {text: 1}}
	for i := range 1000 {
		counters.Add(fmt.Sprintf("%0128d", i), fmt.Sprintf("%0128d", i), -1<<63)
	}
	o.create("hostile", wordCount+", backoffLimit: 0")
	o.ends(o.await("hostile", "Starting", 1), report.Report{
		Outcome: report.Failed, Failure: &report.Cause{Reason: "not a reason", Message: text}, Notes: slices.Repeat([]string{text}, 50),
		Jobs: []report.Job{{
			Engine: "<b>", Fallback: text, ApplicationID: text, TrackingURL: text, Diagnostics: text, Counters: counters,
			Maps: report.Phase{Tasks: 1 << 60, Done: -1, Progress: 1e300},
		}},
	})
	status := o.await("hostile", "Error", 1).Status
	stored, err := json.Marshal(status)
	o.must(err)
	if len(stored) > 64<<10 || !status.Truncated || status.Counters[report.FrameworkGroup][report.MapInputRecords] != 5 {
		t.Errorf("status has %d bytes, truncated %t, counters %v", len(stored), status.Truncated, status.Counters[report.FrameworkGroup])
	}
	if strings.Contains(string(stored), `\u001b`) || strings.Contains(string(stored), "\u202e") || status.Maps.Progress != "100%" {
		t.Errorf("status holds control characters, or the progress %s", status.Maps.Progress)
	}
}

func TestARefusedPodIsTriedAgain(t *testing.T) {
	t.Parallel()
	o := newSandbox(t).startOperator()
	o.create("refused", wordCount+", pod: {priorityClassName: "+o.namespace+"}")
	if got := message(o.await("refused", "PodRefused", 0)); !strings.Contains(got, "no PriorityClass with name") {
		t.Errorf("the message is %q", got)
	}
	o.must(admin.Create(t.Context(), &schedulingv1.PriorityClass{ObjectMeta: metav1.ObjectMeta{Name: o.namespace}}))
	o.await("refused", "Starting", 1)
}

func TestDeadlinesNeedNoEventToFire(t *testing.T) {
	t.Parallel()
	o := newSandbox(t).startOperator()
	o.create("start", wordCount+", startDeadlineSeconds: 2")
	o.create("active", wordCount+", activeDeadlineSeconds: 2")
	o.await("start", "StartDeadlineExceeded", 1)
	o.await("active", "DeadlineExceeded", 1)
	o.eventually("their pods to go", func() bool { return o.countPods() == 0 })
}

func TestAPodThatLosesItsLabelIsNotReplaced(t *testing.T) {
	t.Parallel()
	o := newSandbox(t).startOperator()
	o.create("unlabelled", wordCount)
	job := o.await("unlabelled", "Starting", 1)
	pod := o.pod(job)
	delete(pod.Labels, "lifeboat.dev/job-uid")
	o.must(admin.Update(t.Context(), pod))
	o.ends(job, success)
	o.await("unlabelled", "Succeeded", 1)
}

func TestCleaningUpPodsRerunsNothing(t *testing.T) {
	t.Parallel()
	o := newSandbox(t).startOperator()
	const jobs = 20
	for i := range jobs {
		o.create(fmt.Sprint("job-", i), wordCount+", podTTLSecondsAfterFinished: 0")
	}
	for i := range jobs {
		o.ends(o.await(fmt.Sprint("job-", i), "Starting", 1), success)
	}
	o.eventually("the pods to go", func() bool { return o.countPods() == 0 })
	for i := range jobs {
		o.edit(o.await(fmt.Sprint("job-", i), "Succeeded", 1), `{"mapParallelism": 2}`)
		o.await(fmt.Sprint("job-", i), "Succeeded", 1)
	}
	if n := o.countPods(); n != 0 {
		t.Errorf("%d pods have come back", n)
	}
}

// A new operator makes a pass over every job, as a resync does.
func TestAnIdleOperatorWritesNothing(t *testing.T) {
	t.Parallel()
	o := newSandbox(t).startOperator()
	o.create("suspended", wordCount+", suspend: true")
	o.await("suspended", "Suspended", 0)
	names := []string{"pending", "running", "succeeded", "failed"}
	for _, name := range names {
		o.create(name, wordCount+", activeDeadlineSeconds: 3600")
	}
	o.kubelet(o.await("pending", "Starting", 1), corev1.PodPending, corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: "ErrImagePull"}})
	o.runs(o.await("running", "Starting", 1))
	o.ends(o.await("succeeded", "Starting", 1), report.Report{Outcome: report.Succeeded, Jobs: []report.Job{{Counters: report.Counters{"a": {"b": 0}}}}})
	o.ends(o.await("failed", "Starting", 1), report.Report{Outcome: report.Failed, Failure: &report.Cause{Reason: failure.InputMissing}})
	for i, reason := range []string{"ErrImagePull", "Running", "Succeeded", "InputMissing"} {
		o.await(names[i], reason, 1)
	}
	o.stop()

	o = o.startOperator()
	o.eventually("a pass over each job", func() bool { return o.metric("controller_runtime_reconcile_total") > float64(len(names)) })
	all, reads := o.metric("rest_client_requests_total"), o.metric("rest_client_requests_total", `method="GET"`)
	if reads == 0 || all != reads {
		t.Errorf("the operator made %v requests, of which %v were reads", all, reads)
	}
}
