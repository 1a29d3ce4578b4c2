package controllers

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"reflect"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/event"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/report"
)

const (
	// pollEvery also bounds how often progress rewrites a job's status.
	pollEvery   = 2 * time.Second
	pollTimeout = 2 * time.Second
	// maxProgress is twice what a pod sends.
	maxProgress = 64 << 10
)

// A fetcher gets a pod's progress endpoint, with a query.
type fetcher func(ctx context.Context, pod *corev1.Pod, query url.Values) ([]byte, error)

// A poller reads the progress of running pods, outside any pass so that a slow
// pod holds up no job. Progress is best effort, and never decides an outcome.
// Each poll also tells the pod whether a successor would follow it.
type poller struct {
	ctx   context.Context
	fetch fetcher
	// changed names each job whose pod has said something new.
	changed chan event.GenericEvent

	mu    sync.Mutex
	polls map[types.NamespacedName]*poll
}

type poll struct {
	pod    types.UID
	stop   context.CancelFunc
	latest atomic.Pointer[report.Report]
	// successor is the value of report.SuccessorQuery.
	successor atomic.Pointer[string]
}

func newPoller(ctx context.Context, fetch fetcher) *poller {
	return &poller{ctx: ctx, fetch: fetch, changed: make(chan event.GenericEvent), polls: map[types.NamespacedName]*poll{}}
}

// follow starts polling job's pod, in place of any earlier one. A nil pod stops it.
func (p *poller) follow(job types.NamespacedName, pod *corev1.Pod, successor string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if current := p.polls[job]; current != nil {
		if pod != nil && pod.UID == current.pod {
			current.successor.Store(&successor)
			return
		}
		current.stop()
		delete(p.polls, job)
	}
	if pod != nil && pod.Status.PodIP != "" {
		ctx, stop := context.WithCancel(p.ctx)
		p.polls[job] = &poll{pod: pod.UID, stop: stop}
		p.polls[job].successor.Store(&successor)
		go p.run(ctx, p.polls[job], job, pod)
	}
}

// latest returns what pod last said, or nil.
func (p *poller) latest(job types.NamespacedName, pod *corev1.Pod) *report.Report {
	p.mu.Lock()
	defer p.mu.Unlock()
	if current := p.polls[job]; current != nil && current.pod == pod.UID {
		return current.latest.Load()
	}
	return nil
}

func (p *poller) run(ctx context.Context, poll *poll, job types.NamespacedName, pod *corev1.Pod) {
	ticker := time.NewTicker(pollEvery)
	defer ticker.Stop()
	changed := event.GenericEvent{Object: &v1alpha1.MapReduceJob{ObjectMeta: metav1.ObjectMeta{Namespace: job.Namespace, Name: job.Name}}}
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		r, err := p.read(ctx, pod, *poll.successor.Load())
		if err != nil || reflect.DeepEqual(poll.latest.Swap(r), r) {
			continue
		}
		select {
		case <-ctx.Done():
		case p.changed <- changed:
		}
	}
}

func (p *poller) read(ctx context.Context, pod *corev1.Pod, successor string) (*report.Report, error) {
	ctx, cancel := context.WithTimeout(ctx, pollTimeout)
	defer cancel()
	data, err := p.fetch(ctx, pod, url.Values{report.SuccessorQuery: {successor}})
	if err != nil {
		return nil, err
	}
	r, err := report.Decode(data)
	if err == nil && r.Run != pod.Labels[v1alpha1.LabelRun] {
		err = fmt.Errorf("the address of pod %s has passed to run %s", pod.Name, r.Run)
	}
	return &r, err
}

func fetchDirectly() fetcher {
	// A transport of our own, so that no HTTP proxy from the environment applies.
	transport := &http.Transport{IdleConnTimeout: 3 * pollEvery, MaxResponseHeaderBytes: 4 << 10}
	return func(ctx context.Context, pod *corev1.Pod, query url.Values) ([]byte, error) {
		return get(ctx, transport, "http://"+net.JoinHostPort(pod.Status.PodIP, strconv.Itoa(progressPort))+"/progress?"+query.Encode())
	}
}

func fetchByProxy(config *rest.Config) (fetcher, error) {
	transport, err := rest.TransportFor(config)
	if err != nil {
		return nil, err
	}
	server, _, err := rest.DefaultServerUrlFor(config)
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context, pod *corev1.Pod, query url.Values) ([]byte, error) {
		target := pod.Name + ":" + strconv.Itoa(progressPort)
		return get(ctx, transport, server.JoinPath("api/v1/namespaces", pod.Namespace, "pods", target, "proxy/progress").String()+"?"+query.Encode())
	}, nil
}

// get uses no http.Client, which would follow a pod's redirect to anywhere.
func get(ctx context.Context, transport http.RoundTripper, address string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: %s", address, response.Status)
	}
	return io.ReadAll(io.LimitReader(response.Body, maxProgress))
}
