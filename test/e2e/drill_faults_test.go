//go:build e2e && minicluster

package e2e

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
)

// An outage lasts from shortestOutage to twice drillGrace more, so some end within a
// job's afterSeconds and some do not.
const shortestOutage = 5 * time.Second

// A fault breaks one thing, once. Faults may overlap.
type fault struct {
	what      string
	at, lasts time.Duration
	kill      func() error
	// revive is nil for what Lifeboat itself must bring back.
	revive func() error
}

func (s *yarnSandbox) drawFaults(random *rand.Rand) []fault {
	daemon := func(name string, d *servers.Daemon) fault {
		return fault{what: "kill the " + name, kill: func() error { d.Kill(); return nil }, revive: d.Start}
	}
	operator := func(args ...string) error {
		_, err := s.tryKubectl(nil, append([]string{"--namespace", operatorNamespace}, args...)...)
		return err
	}
	scale := func(replicas string) error {
		return operator("scale", "deployment/lifeboat-operator", "--replicas", replicas)
	}
	evict := fault{what: "evict every running pod", kill: s.eachRunningPod(func(pod *corev1.Pod) error {
		return s.client.SubResource("eviction").Create(s.t.Context(), pod, &policyv1.Eviction{})
	})}
	faults := []fault{
		daemon("ResourceManager", s.yarn.ResourceManagers[0]),
		daemon("NodeManager", s.yarn.NodeManager),
		daemon("NameNode", s.hdfs.NameNodes[0]),
		{what: "kill the operator", revive: func() error { return scale("1") }, kill: func() error {
			return errors.Join(scale("0"), operator("delete", "pod", "--selector", "app.kubernetes.io/component=operator", "--force", "--grace-period=0"))
		}},
		evict,
		{what: "delete every running pod by force", kill: s.eachRunningPod(func(pod *corev1.Pod) error {
			return s.client.Delete(s.t.Context(), pod, client.GracePeriodSeconds(0))
		})},
	}
	for i := range faults {
		faults[i].at, faults[i].lasts = within(random, nightLength()), shortestOutage+within(random, 2*drillGrace())
	}
	return faults
}

func (s *yarnSandbox) eachRunningPod(end func(*corev1.Pod) error) func() error {
	return func() error {
		var pods corev1.PodList
		err := s.client.List(s.t.Context(), &pods, client.InNamespace(s.namespace), client.HasLabels{v1alpha1.LabelJobUID},
			client.MatchingFields{"status.phase": string(corev1.PodRunning)})
		for _, pod := range pods.Items {
			err = errors.Join(err, client.IgnoreNotFound(end(&pod)))
		}
		return err
	}
}

// strike revives what it has killed even if ctx ends, since the operator is shared.
func (f fault) strike(ctx context.Context, began time.Time) error {
	pause := func(d time.Duration) bool {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(d):
			return true
		}
	}
	if !pause(time.Until(began.Add(f.at))) {
		return nil
	}
	if f.revive == nil {
		fmt.Printf("%6s  %s\n", f.at, f.what)
		return f.kill()
	}
	fmt.Printf("%6s  %s, for %s\n", f.at, f.what, f.lasts)
	err := f.kill()
	pause(f.lasts)
	return errors.Join(err, f.revive())
}
