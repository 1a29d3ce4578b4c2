//go:build long

package operator

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/report"
)

var (
	siteSchedules = flag.Int("site.schedules", 500, "how many schedules BenchmarkSite has")
	siteFinished  = flag.Int("site.finished", 10_000, "how many finished jobs BenchmarkSite has")
	siteIdle      = flag.Duration("site.idle", 30*time.Second, "how long BenchmarkSite watches the idle operator")
)

// BenchmarkSite measures the operator at a large site: its memory and writes with
// many finished jobs and their pods, and then how soon schedules that are due in
// the same minute have their jobs. Run it alone, on a quiet machine, with -benchtime 1x.
func BenchmarkSite(b *testing.B) {
	const maxDelay, maxMemory = 15 * time.Second, 300
	for range b.N {
		s := newSandbox(b)
		busy := s.startOperator()
		busy.runJobs(*siteFinished)
		busy.awaitIdle()
		whileBusy := busy.stopAndMeasure()

		// A new operator lists everything at once, and passes over each job.
		o := s.startOperator()
		o.eventually("a pass over each job", func() bool { return o.metric("controller_runtime_reconcile_total") >= float64(*siteFinished) })
		o.awaitIdle()
		time.Sleep(*siteIdle)
		writes := o.metric("rest_client_requests_total") - o.metric("rest_client_requests_total", `method="GET"`)
		delay := o.timeSchedules(*siteSchedules)
		afterRestart := o.stopAndMeasure()
		memory := max(whileBusy, afterRestart)

		b.ReportMetric(0, "ns/op")
		b.ReportMetric(delay.Seconds(), "s-to-last-job")
		b.ReportMetric(float64(whileBusy), "peak-MiB-busy")
		b.ReportMetric(float64(afterRestart), "peak-MiB-restarted")
		b.ReportMetric(writes, "idle-writes")
		if delay > maxDelay || memory >= maxMemory || writes > 0 {
			b.Errorf("got %v, %d MiB and %.0f idle writes; want at most %v, less than %d MiB and none", delay, memory, writes, maxDelay, maxMemory)
		}
	}
}

// inParallel calls do for each number from first up to end.
func (s *sandbox) inParallel(first, end int, do func(int) error) {
	var group errgroup.Group
	group.SetLimit(16)
	for i := first; i < end; i++ {
		group.Go(func() error { return do(i) })
	}
	s.must(group.Wait())
}

// runJobs takes jobs through the operator to success, and stands in for their kubelet.
func (o *operator) runJobs(count int) {
	// A job on Hadoop has about this many counters.
	counters := report.Counters{}
	for i := range 30 {
		counters.Add(fmt.Sprint("Group of counters ", i%4), fmt.Sprint("Number of records of kind ", i), 123_456_789)
	}
	end := &corev1.ContainerStateTerminated{StartedAt: metav1.Now(), FinishedAt: metav1.Now(), Message: string(report.Compact(report.Report{
		Version: report.Version, Outcome: report.Succeeded, Jobs: []report.Job{{Name: "word count", Outcome: report.Succeeded, Counters: counters}},
	}, 4096))}
	const batch = 500
	for done := 0; done < count; done += batch {
		through := min(done+batch, count)
		pods := o.watch(&corev1.PodList{})
		o.inParallel(done, through, func(i int) error { return o.tryCreate(fmt.Sprint("finished-", i), someWork) })
		var added []*corev1.Pod
		for len(added) < through-done {
			added = append(added, o.nextAdded(pods).(*corev1.Pod))
		}
		pods.Stop()
		o.inParallel(0, len(added), func(i int) error {
			added[i].Status.Phase = corev1.PodSucceeded
			added[i].Status.ContainerStatuses = []corev1.ContainerStatus{{Name: v1alpha1.ContainerName, State: corev1.ContainerState{Terminated: end}}}
			return admin.Status().Update(o.t.Context(), added[i])
		})
		o.eventually("the jobs to succeed", func() bool {
			time.Sleep(250 * time.Millisecond)
			return o.metric("lifeboat_jobs", `phase="Succeeded"`) == float64(through)
		})
	}
}

// timeSchedules returns how long after their common time the last schedule has its job.
func (o *operator) timeSchedules(count int) time.Duration {
	// There must be time to create them all before they are due.
	due := time.Now().Add(time.Duration(count)*50*time.Millisecond + time.Minute).Truncate(time.Minute).UTC()
	spec := fmt.Sprintf("schedule: '%d %d * * *', %s", due.Minute(), due.Hour(), datedWork)
	jobs := o.watch(&v1alpha1.MapReduceJobList{})
	defer jobs.Stop()
	o.inParallel(0, count, func(i int) error { return o.trySchedule(fmt.Sprint("nightly-", i), spec) })
	if time.Now().After(due) {
		o.t.Fatal("the schedules were not all there when they were due")
	}
	for range count {
		o.nextAdded(jobs)
	}
	return time.Since(due)
}

// watch reports what happens to the sandbox's objects from now on.
func (s *sandbox) watch(list client.ObjectList) watch.Interface {
	s.must(admin.List(s.t.Context(), list, client.InNamespace(s.namespace), client.Limit(1)))
	from := &client.ListOptions{Namespace: s.namespace, Raw: &metav1.ListOptions{ResourceVersion: list.GetResourceVersion()}}
	watcher, err := admin.Watch(s.t.Context(), list, from)
	s.must(err)
	// The API server drops a watch that is not read, so the events are queued here.
	events := make(chan watch.Event, 100_000)
	queue := watch.NewProxyWatcher(events)
	go func() {
		defer watcher.Stop()
		for {
			select {
			case event, open := <-watcher.ResultChan():
				if !open {
					return
				}
				events <- event
			case <-queue.StopChan():
				return
			}
		}
	}()
	return queue
}

func (s *sandbox) nextAdded(watcher watch.Interface) client.Object {
	for timeout := time.After(patience); ; {
		select {
		case event := <-watcher.ResultChan():
			if event.Type == watch.Added {
				return event.Object.(client.Object)
			}
		case <-timeout:
			s.t.Fatal("gave up waiting for a new object")
		}
	}
}

func (o *operator) awaitIdle() {
	o.eventually("the operator to go idle", func() bool {
		return o.metric("workqueue_depth")+o.metric("controller_runtime_active_workers") == 0
	})
}

// stopAndMeasure returns the operator's peak resident memory, in MiB. It needs Linux.
// The figure that wait(2) gives would include the test's own memory at the fork.
func (o *operator) stopAndMeasure() int64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", o.cmd.Process.Pid))
	o.must(err)
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes int64
	_, err = fmt.Sscan(peak, &kibibytes)
	o.must(err)
	o.stop()
	return kibibytes >> 10
}
