package controllers

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/url"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/report"
)

func TestPollerTellsOnlyOfNews(t *testing.T) {
	pod := podFor(t, wordCount)
	pod.Status.PodIP = "127.0.0.1"
	says := func(run, note string) []byte {
		return report.Encode(report.Report{Version: report.Version, Outcome: report.Running, Run: run, Notes: []string{note}})
	}
	run := pod.Labels[v1alpha1.LabelRun]
	answers := [][]byte{says(run, "first"), says(run, "first"), []byte("<html>"), says("another run", "stranger"), nil, says(run, "second")}

	synctest.Test(t, func(t *testing.T) {
		var calls atomic.Int32
		p := newPoller(t.Context(), func(ctx context.Context, _ *corev1.Pod, _ url.Values) ([]byte, error) {
			answer := answers[min(int(calls.Add(1)), len(answers))-1]
			if answer == nil {
				<-ctx.Done()
			}
			return answer, ctx.Err()
		})
		job := types.NamespacedName{Name: "words"}
		p.follow(job, pod, report.NoSuccessor)
		for _, want := range []string{"first", "second"} {
			<-p.changed
			p.follow(job, pod, report.NoSuccessor)
			if got := p.latest(job, pod).Notes[0]; got != want {
				t.Errorf("the poller has %q, want %q", got, want)
			}
		}
		if calls.Load() != int32(len(answers)) {
			t.Errorf("the second piece of news came after %d polls, want %d", calls.Load(), len(answers))
		}

		p.follow(job, nil, report.NoSuccessor)
		time.Sleep(time.Minute)
		if calls.Load() != int32(len(answers)) || p.latest(job, pod) != nil {
			t.Error("the poller goes on after the pod has ended")
		}
	})
}

func TestFetchTrustsNoPod(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/api/v1/namespaces/team/pods/endless:8642/proxy/progress":
			for {
				if _, err := w.Write(make([]byte, 4096)); err != nil {
					return
				}
			}
		case "/api/v1/namespaces/team/pods/redirects:8642/proxy/progress":
			http.Redirect(w, r, "/elsewhere", http.StatusFound)
		default:
			t.Errorf("the operator asks for %s", r.URL)
		}
	}))
	defer server.Close()
	fetch, err := fetchByProxy(&rest.Config{Host: server.URL})
	if err != nil {
		t.Fatal(err)
	}
	pod := &corev1.Pod{}
	pod.Namespace, pod.Name = "team", "endless"
	if data, err := fetch(t.Context(), pod, nil); err != nil || len(data) != maxProgress {
		t.Errorf("an endless answer gives %d bytes, %v", len(data), err)
	}
	pod.Name = "redirects"
	if _, err := fetch(t.Context(), pod, nil); err == nil {
		t.Error("a redirect passes for progress")
	}
}
