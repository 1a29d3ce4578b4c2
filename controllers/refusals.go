package controllers

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/types"
)

const (
	// A quota's watch says when to try again, so its backoff is only a safety net.
	firstQuotaBackoff, maxQuotaBackoff = time.Minute, 5 * time.Minute
	maxRefusalBackoff                  = time.Minute
)

// quotaMessage is the only form in which the API server says what a pod asked of a quota.
var quotaMessage = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:exceeded|failed) quota: ([^,: ]+)(?:, requested: (\S+), used: \S*, limited: (\S+))?`)
})

// A quotaFull is the refusal of a pod that will fit once others have ended. Its text
// leaves out what is in use, which would rewrite status at every try.
type quotaFull struct{ name, requested string }

func (q quotaFull) Error() string {
	return fmt.Sprintf("Waiting for room for %s in the ResourceQuota %s.", q.requested, q.name)
}

// refusals remembers the pods that the cluster would not create, so that in an outage
// hundreds of jobs do not keep asking. When a quota has room, it wakes as many of its
// jobs as fit, oldest first. Forgetting it all costs one refusal for each job.
type refusals struct {
	mu     sync.Mutex
	byJob  map[types.NamespacedName]*refusal
	quotas map[types.NamespacedName]quotaRoom
}

type refusal struct {
	podRequest
	err   error
	times int32
	// quota is the ResourceQuota that refused, if one did, and needs is what it lacked.
	quota          types.NamespacedName
	needs          corev1.ResourceList
	tried, retryAt time.Time
}

// A podRequest is one job's wish for one pod.
type podRequest struct {
	job types.NamespacedName
	// version changes with whatever could make the answer differ.
	version    string
	jobCreated time.Time
}

type quotaRoom struct {
	free corev1.ResourceList
	seen time.Time
}

func newRefusals() *refusals {
	return &refusals{byJob: map[types.NamespacedName]*refusal{}, quotas: map[types.NamespacedName]quotaRoom{}}
}

// try calls create, unless the same request was refused a short while ago. With a
// refusal it returns how long that stands.
func (r *refusals) try(request podRequest, now time.Time, create func() error) (time.Duration, error) {
	if wait, err := r.standing(request, now); wait > 0 {
		return wait, err
	}
	if err := create(); err != nil {
		r.record(request, now, err)
		wait, err := r.standing(request, now)
		// Room may have appeared while the request was under way.
		return max(wait, time.Second), err
	}
	r.forget(request.job)
	return 0, nil
}

func (r *refusals) standing(request podRequest, now time.Time) (time.Duration, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	last := r.byJob[request.job]
	switch {
	case last == nil || last.version != request.version:
		return 0, nil
	case slices.Contains(r.fitting(last.quota), request.job):
		return 0, last.err
	}
	return last.retryAt.Sub(now), last.err
}

func (r *refusals) record(request podRequest, now time.Time, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	next := &refusal{podRequest: request, err: err, times: 1, tried: now}
	if last := r.byJob[request.job]; last != nil && last.version == request.version {
		next.times = last.times + 1
	}
	next.retryAt = now.Add(backoff(lookAgain, next.times, maxRefusalBackoff))
	if match := quotaMessage().FindStringSubmatch(err.Error()); match != nil {
		next.quota, next.needs = types.NamespacedName{Namespace: request.job.Namespace, Name: match[1]}, parseAmounts(match[2])
		first := firstQuotaBackoff
		if len(next.needs) > 0 && fits(next.needs, r.quotas[next.quota].free) {
			// The watch shows room, so the API server's cache may be behind, and no event would follow.
			first = time.Second
		}
		next.retryAt = now.Add(backoff(first, next.times, maxQuotaBackoff))
		if len(next.needs) > 0 && fits(next.needs, parseAmounts(match[3])) {
			next.err = quotaFull{match[1], match[2]}
		}
	}
	r.byJob[request.job] = next
}

func (r *refusals) forget(job types.NamespacedName) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.byJob, job)
}

// quotaChanged returns the jobs that should try again.
func (r *refusals) quotaChanged(quota *corev1.ResourceQuota, now time.Time) []types.NamespacedName {
	r.mu.Lock()
	defer r.mu.Unlock()
	key, free := types.NamespacedName{Namespace: quota.Namespace, Name: quota.Name}, quota.Status.Hard.DeepCopy()
	for name, amount := range free {
		amount.Sub(quota.Status.Used[name])
		free[name] = amount
	}
	r.quotas[key] = quotaRoom{free, now}
	return r.fitting(key)
}

// quotaDeleted returns the jobs that should try again.
func (r *refusals) quotaDeleted(quota types.NamespacedName) (jobs []types.NamespacedName) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.quotas, quota)
	for job, refused := range r.byJob {
		if refused.quota == quota {
			jobs, refused.retryAt, refused.times = append(jobs, job), time.Time{}, 0
		}
	}
	return jobs
}

// fitting returns the oldest jobs for which the quota has had room since they last tried.
func (r *refusals) fitting(quota types.NamespacedName) (jobs []types.NamespacedName) {
	room, known := r.quotas[quota]
	if !known {
		return nil
	}
	var waiting []*refusal
	for _, refused := range r.byJob {
		if refused.quota == quota && len(refused.needs) > 0 && refused.tried.Before(room.seen) && fits(refused.needs, room.free) {
			waiting = append(waiting, refused)
		}
	}
	slices.SortFunc(waiting, func(a, b *refusal) int {
		return cmp.Or(a.jobCreated.Compare(b.jobCreated), cmp.Compare(a.job.Name, b.job.Name))
	})
	free := room.free.DeepCopy()
	for _, refused := range waiting {
		if !fits(refused.needs, free) {
			continue
		}
		jobs = append(jobs, refused.job)
		for name, amount := range free {
			amount.Sub(refused.needs[name])
			free[name] = amount
		}
	}
	return jobs
}

func fits(needs, room corev1.ResourceList) bool {
	for name, amount := range needs {
		if most, limited := room[name]; limited && amount.Cmp(most) > 0 {
			return false
		}
	}
	return true
}

// parseAmounts reads a list such as limits.cpu=2,pods=1.
func parseAmounts(text string) corev1.ResourceList {
	amounts := corev1.ResourceList{}
	for pair := range strings.SplitSeq(text, ",") {
		name, value, _ := strings.Cut(pair, "=")
		if amount, err := resource.ParseQuantity(value); err == nil {
			amounts[corev1.ResourceName(name)] = amount
		}
	}
	return amounts
}
