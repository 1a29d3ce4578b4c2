package controllers

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	runtimeschema "k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/events"
	"pgregory.net/rapid"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/jobspec/schedule"
)

// A snapshot is one schedule and its jobs, as the API server or a cache has
// them. Writes replace objects and never change them, so snapshots share them.
type snapshot struct {
	schedule *v1alpha1.MapReduceSchedule
	jobs     map[string]*v1alpha1.MapReduceJob
}

func (s *snapshot) copy() *snapshot { return &snapshot{s.schedule, maps.Clone(s.jobs)} }

// A scheduleWorld runs the real reconciler with a clock, a cache and faults that
// a test controls. Its API server is a model, since years of passes would take a
// real one hours. test/operator runs the same rules on a real one.
type scheduleWorld struct {
	t rapid.TB
	snapshot
	now     time.Time
	version int
	// created counts the jobs that were ever created, by name.
	created map[string]int
	writes  int
	// crashAt is the write after which the operator dies, without hearing the answer.
	crashAt int
	// refusal is what creating a job returns.
	refusal error
	// sleep is what the last pass asked for.
	sleep time.Duration
}

var errCrashed = errors.New("the operator has crashed")

func newScheduleWorld(t rapid.TB, now time.Time, spec v1alpha1.MapReduceScheduleSpec) *scheduleWorld {
	w := &scheduleWorld{t: t, now: now, created: map[string]int{}}
	w.jobs = map[string]*v1alpha1.MapReduceJob{}
	w.schedule = &v1alpha1.MapReduceSchedule{Spec: spec, Status: v1alpha1.MapReduceScheduleStatus{ObservedGeneration: -1}}
	w.schedule.ObjectMeta = metav1.ObjectMeta{Name: "etl", UID: "etl", Generation: 1, CreationTimestamp: metav1.NewTime(now)}
	return w
}

// nightlySpec is a schedule with the CRD's defaults, whose jobs write to their time.
func nightlySpec(missed v1alpha1.MissedPolicy) v1alpha1.MapReduceScheduleSpec {
	return v1alpha1.MapReduceScheduleSpec{
		Schedule: "0 2 * * *", TimeZone: "UTC", Missed: missed, Concurrency: 1,
		SuccessfulJobsHistoryLimit: new(int32(3)), FailedJobsHistoryLimit: new(int32(10)),
		JobTemplate: v1alpha1.JobTemplate{Spec: v1alpha1.MapReduceJobSpec{Output: "@{%F %R}"}},
	}
}

func (w *scheduleWorld) Now() time.Time                  { return w.now }
func (w *scheduleWorld) Since(t time.Time) time.Duration { return w.now.Sub(t) }

func (w *scheduleWorld) store(object client.Object) {
	w.version++
	object.SetResourceVersion(strconv.Itoa(w.version))
	switch typed := object.(type) {
	case *v1alpha1.MapReduceSchedule:
		w.schedule = typed.DeepCopy()
	case *v1alpha1.MapReduceJob:
		w.jobs[typed.Name] = typed.DeepCopy()
	}
}

// pass runs the reconciler once, with cache as its cache.
func (w *scheduleWorld) pass(cache *snapshot) {
	w.t.Helper()
	r := &scheduleReconciler{worldClient{w: w, cache: cache}, worldClient{w: w, cache: &w.snapshot}, &events.FakeRecorder{}, w}
	result, err := r.Reconcile(log.IntoContext(context.Background(), logr.Discard()), reconcile.Request{NamespacedName: client.ObjectKey{Name: "etl"}})
	if err != nil && !errors.Is(err, errCrashed) {
		w.t.Fatal(err)
	}
	w.sleep, w.crashAt = result.RequeueAfter, 0
}

// settle makes passes until one writes nothing.
func (w *scheduleWorld) settle() *scheduleWorld {
	w.t.Helper()
	for range 5 {
		before := w.writes
		if w.pass(w.copy()); w.writes == before {
			return w
		}
	}
	w.t.Fatalf("the operator keeps writing: %+v", w.schedule.Status)
	return nil
}

func (w *scheduleWorld) edit(change func(*v1alpha1.MapReduceScheduleSpec)) *scheduleWorld {
	edited := w.schedule.DeepCopy()
	change(&edited.Spec)
	edited.Generation++
	w.store(edited)
	return w
}

// running returns the names of the jobs that may have pods.
func (w *scheduleWorld) running() (names []string) {
	for name, job := range w.jobs {
		if !job.Spec.Suspend && !finished(&job.Status) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// finish ends the running jobs.
func (w *scheduleWorld) finish(phase v1alpha1.Phase) *scheduleWorld {
	for _, name := range w.running() {
		job := w.jobs[name].DeepCopy()
		job.Status = v1alpha1.MapReduceJobStatus{ObservedGeneration: job.Generation, Phase: phase, CompletionTime: timestamp(w.now)}
		w.store(job)
	}
	return w
}

// expire deletes what the job controller would if every job had a TTL of 0.
func (w *scheduleWorld) expire(cache *snapshot) {
	for name, job := range w.jobs {
		if !finished(&job.Status) {
			continue
		}
		if may, err := scheduleHasRecorded(context.Background(), worldClient{w: w, cache: cache}, job); err != nil {
			w.t.Fatal(err)
		} else if may {
			delete(w.jobs, name)
		}
	}
}

func (w *scheduleWorld) trigger(at time.Time) {
	s, err := schedule.Parse(w.schedule)
	if err != nil {
		w.t.Fatal(err)
	}
	job, err := s.TriggeredJob(at)
	if err == nil {
		err = worldClient{w: w}.Create(context.Background(), job)
	}
	if err != nil {
		w.t.Fatal(err)
	}
}

// A worldClient reads from a snapshot, and writes to the world.
type worldClient struct {
	client.Client
	w     *scheduleWorld
	cache *snapshot
}

func (c worldClient) Get(_ context.Context, key client.ObjectKey, object client.Object, _ ...client.GetOption) error {
	if s, ok := object.(*v1alpha1.MapReduceSchedule); ok {
		c.cache.schedule.DeepCopyInto(s)
		return nil
	}
	if c.cache.jobs[key.Name] == nil {
		return apierrors.NewNotFound(runtimeschema.GroupResource{}, key.Name)
	}
	c.cache.jobs[key.Name].DeepCopyInto(object.(*v1alpha1.MapReduceJob))
	return nil
}

func (c worldClient) List(_ context.Context, list client.ObjectList, _ ...client.ListOption) error {
	jobs := list.(*v1alpha1.MapReduceJobList)
	for _, name := range slices.Sorted(maps.Keys(c.cache.jobs)) {
		jobs.Items = append(jobs.Items, *c.cache.jobs[name])
	}
	return nil
}

func (c worldClient) wrote() error {
	if c.w.writes++; c.w.writes == c.w.crashAt {
		return errCrashed
	}
	return nil
}

func (c worldClient) Create(_ context.Context, job client.Object, _ ...client.CreateOption) error {
	if c.w.refusal != nil {
		return c.w.refusal
	}
	if c.w.jobs[job.GetName()] != nil {
		return apierrors.NewAlreadyExists(runtimeschema.GroupResource{}, job.GetName())
	}
	c.w.created[job.GetName()]++
	job.SetUID(types.UID(strconv.Itoa(c.w.version)))
	c.w.store(job)
	return c.wrote()
}

// Patch applies the one patch that the reconciler sends.
func (c worldClient) Patch(_ context.Context, patched client.Object, _ client.Patch, _ ...client.PatchOption) error {
	job := c.w.jobs[patched.GetName()].DeepCopy()
	if job == nil {
		return apierrors.NewNotFound(runtimeschema.GroupResource{}, patched.GetName())
	}
	job.Annotations, job.Spec = patched.GetAnnotations(), patched.(*v1alpha1.MapReduceJob).Spec
	c.w.store(job)
	return c.wrote()
}

func (c worldClient) Delete(_ context.Context, job client.Object, options ...client.DeleteOption) error {
	stored := c.w.jobs[job.GetName()]
	if stored == nil {
		return apierrors.NewNotFound(runtimeschema.GroupResource{}, job.GetName())
	}
	if *new(client.DeleteOptions).ApplyOptions(options).Preconditions.ResourceVersion != stored.ResourceVersion {
		return apierrors.NewConflict(runtimeschema.GroupResource{}, job.GetName(), errStale)
	}
	delete(c.w.jobs, job.GetName())
	return c.wrote()
}

func (c worldClient) Status() client.SubResourceWriter { return worldStatus{c: c} }

type worldStatus struct {
	client.SubResourceWriter
	c worldClient
}

func (s worldStatus) Update(_ context.Context, object client.Object, _ ...client.SubResourceUpdateOption) error {
	if object.GetResourceVersion() != s.c.w.schedule.ResourceVersion {
		return apierrors.NewConflict(runtimeschema.GroupResource{}, object.GetName(), errStale)
	}
	s.c.w.store(object)
	return s.c.wrote()
}
