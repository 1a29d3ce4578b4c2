package controllers

import (
	"context"
	"fmt"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
)

// jobLister is a cache that holds jobs and no schedule.
type jobLister struct {
	client.Reader
	jobs []v1alpha1.MapReduceJob
}

func (l jobLister) List(_ context.Context, list client.ObjectList, _ ...client.ListOption) error {
	if jobs, ok := list.(*v1alpha1.MapReduceJobList); ok {
		jobs.Items = l.jobs
	}
	return nil
}

func TestBusyIsNotCountedAsDown(t *testing.T) {
	type status = v1alpha1.MapReduceJobStatus
	var cache jobLister
	for _, reason := range []string{"YARNBusy", "YARNBusy", "HDFSUnavailable"} {
		cache.jobs = append(cache.jobs, v1alpha1.MapReduceJob{Status: status{Phase: v1alpha1.PhaseRunning, Conditions: []metav1.Condition{
			{Type: v1alpha1.ConditionReady, Status: metav1.ConditionFalse, Reason: reason},
			{Type: v1alpha1.ConditionWaiting, Status: metav1.ConditionTrue, Reason: reason},
		}}})
	}
	elected := make(chan struct{})
	close(elected)
	m, registry := newMetrics(cache, elected), prometheus.NewPedanticRegistry()
	registry.MustRegister(m)
	m.count("", change{&status{}, &status{Progress: v1alpha1.Progress{FallbackReason: "the queue is full", FallbackKind: "YARNBusy"}}})
	m.count("", change{&status{}, &status{Outages: 1, LastFailure: &v1alpha1.Failure{Attempt: 1}, StandbyReason: "HDFS is down"}})

	families, err := registry.Gather()
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]float64{}
	for _, family := range families {
		for _, metric := range family.Metric {
			if value := metric.GetGauge().GetValue() + metric.GetCounter().GetValue(); value > 0 {
				got[family.GetName()+"/"+metric.Label[0].GetValue()] = value
			}
		}
	}
	want := map[string]float64{
		"lifeboat_jobs/": 3, "lifeboat_jobs_queued/": 2, "lifeboat_jobs_waiting/": 1, "lifeboat_fallbacks_total/YARNBusy": 1,
		"lifeboat_attempts_failed_total/Outage": 1, "lifeboat_standby_switches_total/": 1,
	}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
