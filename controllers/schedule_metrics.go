package controllers

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
)

// A scheduleMetric has one series for each schedule. Its value comes from the
// schedule's status, so it survives a restart of the operator.
type scheduleMetric struct {
	description *prometheus.Desc
	kind        prometheus.ValueType
	value       func(status *v1alpha1.MapReduceScheduleStatus, now time.Time) float64
}

func newScheduleMetrics() []scheduleMetric {
	type status = v1alpha1.MapReduceScheduleStatus
	describe := func(name, help string) *prometheus.Desc {
		return prometheus.NewDesc(name, help, []string{"namespace", "schedule"}, nil)
	}
	seconds := func(t *metav1.Time) float64 {
		if t == nil {
			return 0
		}
		return float64(t.Unix())
	}
	return []scheduleMetric{{
		describe("lifeboat_schedule_last_success_timestamp_seconds", "When one of the schedule's jobs last succeeded, or 0."),
		prometheus.GaugeValue, func(s *status, _ time.Time) float64 { return seconds(s.LastSuccessTime) },
	}, {
		describe("lifeboat_schedule_last_failure_timestamp_seconds", "When one of the schedule's jobs last failed for good, or 0."),
		prometheus.GaugeValue, func(s *status, _ time.Time) float64 { return seconds(s.LastFailureTime) },
	}, {
		describe("lifeboat_schedule_last_skip_timestamp_seconds", "When the schedule last gave up on a missed time, or 0."),
		prometheus.GaugeValue, func(s *status, _ time.Time) float64 { return seconds(s.LastSkipTime) },
	}, {
		describe("lifeboat_schedule_skipped_total", "Missed times that got no job."),
		prometheus.CounterValue, func(s *status, _ time.Time) float64 { return float64(s.Skipped) },
	}, {
		describe("lifeboat_schedule_lateness_seconds", "The age of the earliest time that is due and has no finished job, or 0."),
		prometheus.GaugeValue, func(s *status, now time.Time) float64 {
			if s.DueSince == nil {
				return 0
			}
			return now.Sub(s.DueSince.Time).Seconds()
		},
	}, {
		describe("lifeboat_schedule_stalled", "1 if the schedule is invalid, or the cluster refuses its job."),
		prometheus.GaugeValue, func(s *status, _ time.Time) float64 {
			if meta.IsStatusConditionTrue(s.Conditions, v1alpha1.ConditionStalled) {
				return 1
			}
			return 0
		},
	}}
}

func (m *metrics) collectSchedules(ctx context.Context, out chan<- prometheus.Metric) {
	var list v1alpha1.MapReduceScheduleList
	if err := m.cache.List(ctx, &list, client.UnsafeDisableDeepCopy); err != nil {
		out <- prometheus.NewInvalidMetric(m.schedules[0].description, err)
		return
	}
	now := time.Now()
	for i := range list.Items {
		s := &list.Items[i]
		for _, metric := range m.schedules {
			out <- prometheus.MustNewConstMetric(metric.description, metric.kind, metric.value(&s.Status, now), s.Namespace, s.Name)
		}
	}
}
