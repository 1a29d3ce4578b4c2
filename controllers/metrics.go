package controllers

import (
	"cmp"
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// The causes by which failed attempts are counted.
const (
	causeFailure     = "Failure"
	causeDisruption  = "Disruption"
	causeOutOfMemory = "OutOfMemory"
	causeOutage      = "Outage"
)

// causeYARNNotTried is the cause of a fallback that no failure of YARN led to, as
// when a job has path mappings, or no ResourceManager to ask.
const causeYARNNotTried = "YARNNotTried"

// metrics has no label whose value a pod chooses, so the number of series is bounded.
type metrics struct {
	cache   client.Reader
	elected <-chan struct{}

	jobs, waiting, queued                        *prometheus.Desc
	finished, failedAttempts, fallbacks, standby *prometheus.CounterVec
	duration                                     *prometheus.HistogramVec
	schedules                                    []scheduleMetric
}

func newMetrics(cache client.Reader, elected <-chan struct{}) *metrics {
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return prometheus.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, append([]string{"namespace"}, labels...))
	}
	return &metrics{
		cache: cache, elected: elected, schedules: newScheduleMetrics(),
		jobs: prometheus.NewDesc("lifeboat_jobs", "Jobs in each phase.", []string{"namespace", "phase"}, nil),
		waiting: prometheus.NewDesc("lifeboat_jobs_waiting",
			"Running jobs that wait for a service that is down, such as HDFS or YARN.", []string{"namespace"}, nil),
		queued: prometheus.NewDesc("lifeboat_jobs_queued",
			"Jobs that wait for room, in Kueue or on a busy YARN.", []string{"namespace"}, nil),
		finished:       counter("lifeboat_jobs_finished_total", "Runs that have ended.", "phase", "placement"),
		failedAttempts: counter("lifeboat_attempts_failed_total", "Attempts that did not succeed.", "cause"),
		fallbacks:      counter("lifeboat_fallbacks_total", "Runs that left YARN for their own pod.", "cause"),
		standby:        counter("lifeboat_standby_switches_total", "Runs that switched to the standby copy of their data."),
		duration: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "lifeboat_job_duration_seconds", Help: "How long runs took, retries included.",
			Buckets: prometheus.ExponentialBuckets(1, 3, 12),
		}, []string{"phase"}),
	}
}

func (m *metrics) count(namespace string, c change) {
	m.declare(namespace)
	if c.fellBack() {
		m.fallbacks.WithLabelValues(namespace, cmp.Or(c.after.FallbackKind, causeYARNNotTried)).Inc()
	}
	if c.before.StandbyReason == "" && c.after.StandbyReason != "" {
		m.standby.WithLabelValues(namespace).Inc()
	}
	if c.attemptFailed() {
		cause := causeFailure
		if c.after.Disruptions > c.before.Disruptions {
			cause = causeDisruption
		} else if c.after.ParallelismHalvings > c.before.ParallelismHalvings {
			cause = causeOutOfMemory
		} else if c.after.Outages > c.before.Outages {
			cause = causeOutage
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
	m.standby.WithLabelValues(namespace)
	for _, cause := range []failure.Reason{failure.YARNUnavailable, failure.YARNBusy, failure.YARNMasterFailed, causeYARNNotTried} {
		m.fallbacks.WithLabelValues(namespace, string(cause))
	}
	for _, cause := range []string{causeFailure, causeDisruption, causeOutOfMemory, causeOutage} {
		m.failedAttempts.WithLabelValues(namespace, cause)
	}
	for _, phase := range []v1alpha1.Phase{v1alpha1.PhaseSucceeded, v1alpha1.PhaseFailed} {
		for _, placement := range []v1alpha1.Placement{v1alpha1.PlacementLocal, v1alpha1.PlacementYARN} {
			m.finished.WithLabelValues(namespace, string(phase), string(placement))
		}
	}
}

func (m *metrics) accumulated() []prometheus.Collector {
	return []prometheus.Collector{m.finished, m.failedAttempts, m.fallbacks, m.standby, m.duration}
}

// Describe implements prometheus.Collector.
func (m *metrics) Describe(out chan<- *prometheus.Desc) {
	out <- m.jobs
	out <- m.waiting
	out <- m.queued
	for _, metric := range m.schedules {
		out <- metric.description
	}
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
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	m.collectJobs(ctx, out)
	m.collectSchedules(ctx, out)
	for _, collector := range m.accumulated() {
		collector.Collect(out)
	}
}

func (m *metrics) collectJobs(ctx context.Context, out chan<- prometheus.Metric) {
	var list v1alpha1.MapReduceJobList
	if err := m.cache.List(ctx, &list, client.UnsafeDisableDeepCopy); err != nil {
		out <- prometheus.NewInvalidMetric(m.jobs, err)
		return
	}
	type group struct {
		namespace string
		phase     v1alpha1.Phase
	}
	jobs, waiting, queued := map[group]float64{}, map[string]float64{}, map[string]float64{}
	for i := range list.Items {
		job := &list.Items[i]
		jobs[group{job.Namespace, cmp.Or(job.Status.Phase, v1alpha1.PhasePending)}]++
		waiting[job.Namespace] += 0
		if reason := currentCause(&job.Status).reason; !finished(&job.Status) && (reason == string(failure.YARNBusy) || reason == reasonQueued) {
			queued[job.Namespace]++
		} else if meta.IsStatusConditionTrue(job.Status.Conditions, v1alpha1.ConditionWaiting) {
			waiting[job.Namespace]++
		}
	}
	for group, n := range jobs {
		out <- prometheus.MustNewConstMetric(m.jobs, prometheus.GaugeValue, n, group.namespace, string(group.phase))
	}
	for namespace, n := range waiting {
		m.declare(namespace)
		out <- prometheus.MustNewConstMetric(m.waiting, prometheus.GaugeValue, n, namespace)
		out <- prometheus.MustNewConstMetric(m.queued, prometheus.GaugeValue, queued[namespace], namespace)
	}
}
