package controllers

import (
	"cmp"
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
)

// The causes by which failed attempts are counted.
const (
	causeFailure     = "Failure"
	causeDisruption  = "Disruption"
	causeOutOfMemory = "OutOfMemory"
)

// metrics has no label whose value a pod chooses, so the number of series is bounded.
type metrics struct {
	cache   client.Reader
	elected <-chan struct{}

	jobs, waiting                       *prometheus.Desc
	finished, failedAttempts, fallbacks *prometheus.CounterVec
	duration                            *prometheus.HistogramVec
}

func newMetrics(cache client.Reader, elected <-chan struct{}) *metrics {
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return prometheus.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, append([]string{"namespace"}, labels...))
	}
	return &metrics{
		cache: cache, elected: elected,
		jobs: prometheus.NewDesc("lifeboat_jobs", "Jobs in each phase.", []string{"namespace", "phase"}, nil),
		waiting: prometheus.NewDesc("lifeboat_jobs_waiting",
			"Running jobs that wait for a service such as HDFS or YARN.", []string{"namespace"}, nil),
		finished:       counter("lifeboat_jobs_finished_total", "Runs that have ended.", "phase", "placement"),
		failedAttempts: counter("lifeboat_attempts_failed_total", "Attempts that did not succeed.", "cause"),
		fallbacks:      counter("lifeboat_fallbacks_total", "Runs that left YARN for their own pod."),
		duration: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "lifeboat_job_duration_seconds", Help: "How long runs took, retries included.",
			Buckets: prometheus.ExponentialBuckets(1, 3, 12),
		}, []string{"phase"}),
	}
}

func (m *metrics) count(namespace string, c change) {
	m.declare(namespace)
	if c.fellBack() {
		m.fallbacks.WithLabelValues(namespace).Inc()
	}
	if c.attemptFailed() {
		cause := causeFailure
		if c.after.Disruptions > c.before.Disruptions {
			cause = causeDisruption
		} else if c.after.ParallelismHalvings > c.before.ParallelismHalvings {
			cause = causeOutOfMemory
		}
		m.failedAttempts.WithLabelValues(namespace, cause).Inc()
	}
	if s := c.after; c.finished() {
		m.finished.WithLabelValues(namespace, string(s.Phase), string(cmp.Or(s.Placement, v1alpha1.PlacementLocal))).Inc()
		if s.StartTime != nil {
			m.duration.WithLabelValues(string(s.Phase)).Observe(s.CompletionTime.Sub(s.StartTime.Time).Seconds())
		}
	}
}

// declare shows a namespace's counters at zero, since increase() misses the
// step with which a series first appears.
func (m *metrics) declare(namespace string) {
	m.fallbacks.WithLabelValues(namespace)
	for _, cause := range []string{causeFailure, causeDisruption, causeOutOfMemory} {
		m.failedAttempts.WithLabelValues(namespace, cause)
	}
	for _, phase := range []v1alpha1.Phase{v1alpha1.PhaseSucceeded, v1alpha1.PhaseFailed} {
		for _, placement := range []v1alpha1.Placement{v1alpha1.PlacementLocal, v1alpha1.PlacementYARN} {
			m.finished.WithLabelValues(namespace, string(phase), string(placement))
		}
	}
}

func (m *metrics) accumulated() []prometheus.Collector {
	return []prometheus.Collector{m.finished, m.failedAttempts, m.fallbacks, m.duration}
}

// Describe implements prometheus.Collector.
func (m *metrics) Describe(out chan<- *prometheus.Desc) {
	out <- m.jobs
	out <- m.waiting
	for _, collector := range m.accumulated() {
		collector.Describe(out)
	}
}

// Collect implements prometheus.Collector. A standby stays silent, so that sums
// over all replicas are right.
func (m *metrics) Collect(out chan<- prometheus.Metric) {
	select {
	case <-m.elected:
	default:
		return
	}
	m.collectJobs(out)
	for _, collector := range m.accumulated() {
		collector.Collect(out)
	}
}

func (m *metrics) collectJobs(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	var list v1alpha1.MapReduceJobList
	if err := m.cache.List(ctx, &list, client.UnsafeDisableDeepCopy); err != nil {
		out <- prometheus.NewInvalidMetric(m.jobs, err)
		return
	}
	type group struct {
		namespace string
		phase     v1alpha1.Phase
	}
	jobs, waiting := map[group]float64{}, map[string]float64{}
	for i := range list.Items {
		job := &list.Items[i]
		jobs[group{job.Namespace, cmp.Or(job.Status.Phase, v1alpha1.PhasePending)}]++
		waiting[job.Namespace] += 0
		if meta.IsStatusConditionTrue(job.Status.Conditions, v1alpha1.ConditionWaiting) {
			waiting[job.Namespace]++
		}
	}
	for group, n := range jobs {
		out <- prometheus.MustNewConstMetric(m.jobs, prometheus.GaugeValue, n, group.namespace, string(group.phase))
	}
	for namespace, n := range waiting {
		m.declare(namespace)
		out <- prometheus.MustNewConstMetric(m.waiting, prometheus.GaugeValue, n, namespace)
	}
}
