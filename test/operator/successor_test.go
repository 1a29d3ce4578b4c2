package operator

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/report"
)

// A pollCatcher stands between the operator and the API server, and answers the polls of pods, which do not run here.
type pollCatcher struct {
	*operator
	mu sync.Mutex
	// words holds, by pod, what its polls have said about a successor.
	words map[string][]string
	runs  map[string]string
}

func (s *sandbox) catchPolls() *pollCatcher {
	c := &pollCatcher{words: map[string][]string{}, runs: map[string]string{}}
	target, err := url.Parse(server.Config.Host)
	s.must(err)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.Transport, err = rest.TransportFor(server.Config)
	s.must(err)
	mux := http.NewServeMux()
	mux.Handle("/", proxy)
	mux.HandleFunc("/api/v1/namespaces/{namespace}/pods/{pod}/proxy/progress", func(w http.ResponseWriter, r *http.Request) {
		c.mu.Lock()
		defer c.mu.Unlock()
		pod, _, _ := strings.Cut(r.PathValue("pod"), ":")
		c.words[pod] = append(c.words[pod], r.URL.Query().Get(report.SuccessorQuery))
		_, _ = w.Write(report.Encode(report.Report{Version: report.Version, Outcome: report.Running, Run: c.runs[pod],
			Jobs: []report.Job{{Engine: report.YARN, ApplicationID: "application_1_1", Adoptable: true}}}))
	})
	front := httptest.NewServer(mux)
	s.t.Cleanup(front.Close)
	file := filepath.Join(s.t.TempDir(), "kubeconfig")
	const text = "{clusters: [{name: a, cluster: {server: %q}}], contexts: [{name: a, context: {cluster: a}}], current-context: a}"
	s.must(os.WriteFile(file, fmt.Appendf(nil, text, front.URL), 0o600))
	c.operator = s.startOperator("--kubeconfig=" + file)
	return c
}

// start runs a job's pod on a node, where it takes time to stop.
func (c *pollCatcher) start(name string) *v1alpha1.MapReduceJob {
	c.create(name, jar+", placement: Auto")
	job := c.await(name, "Starting", 1)
	c.mu.Lock()
	c.runs[job.Status.PodName] = job.Status.Run
	c.mu.Unlock()
	c.must(admin.SubResource("binding").Create(c.t.Context(), c.pod(job), &corev1.Binding{Target: corev1.ObjectReference{Name: "node"}}))
	pod := c.pod(job)
	pod.Status.PodIP = "192.0.2.1" // Never dialled: polls go through the API server's address.
	c.must(admin.Status().Update(c.t.Context(), pod))
	c.operator.runs(job)
	return c.await(name, "Running", 1)
}

// nextWord returns what the first poll that starts from now on says.
func (c *pollCatcher) nextWord(job *v1alpha1.MapReduceJob) (word string) {
	c.mu.Lock()
	c.words[job.Status.PodName] = nil
	c.mu.Unlock()
	c.eventually("a poll", func() bool {
		c.mu.Lock()
		defer c.mu.Unlock()
		// The first may have been under way already.
		words := c.words[job.Status.PodName]
		if len(words) > 1 {
			word = words[1]
		}
		return len(words) > 1
	})
	return word
}

func TestAStoppingPodHearsWhetherAnotherFollows(t *testing.T) {
	t.Parallel()
	c := newSandbox(t).catchPolls()
	evicted, suspended, doomed := c.start("evicted"), c.start("suspended"), c.start("doomed")

	c.must(admin.SubResource("eviction").Create(t.Context(), c.pod(evicted), &policyv1.Eviction{}))
	c.edit(suspended, `{"suspend": true}`)
	c.await("evicted", "Stopping", 1)
	c.await("suspended", "Stopping", 1)
	if a, b := c.nextWord(evicted), c.nextWord(suspended); a != string(evicted.UID) || b != report.NoSuccessor {
		t.Errorf("the evicted pod hears %q, and the suspended one %q", a, b)
	}

	// A namespace's pods are deleted before its jobs.
	c.must(admin.Delete(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: c.namespace}}))
	c.eventually("the namespace to refuse new objects", func() bool { return c.tryCreate("new", jar, client.DryRunAll) != nil })
	c.must(admin.Delete(t.Context(), c.pod(doomed)))
	c.await("doomed", "Stopping", 1)
	if word := c.nextWord(doomed); word != report.NoSuccessor {
		t.Errorf("a pod whose namespace is being deleted hears %q", word)
	}
}
