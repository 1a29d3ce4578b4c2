package operator

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// The API server enforces the quota. The test counts what is in use, as the controller manager would.
func TestAFullQuotaIsNotAskedAgainUntilItHasRoom(t *testing.T) {
	t.Parallel()
	const jobs, room = 20, 2
	o := newSandbox(t).startOperator()
	cpus := func(n int64) corev1.ResourceList {
		return corev1.ResourceList{corev1.ResourceLimitsCPU: *resource.NewQuantity(n, resource.DecimalSI)}
	}
	quota := &corev1.ResourceQuota{ObjectMeta: metav1.ObjectMeta{Namespace: o.namespace, Name: "team"}, Spec: corev1.ResourceQuotaSpec{Hard: cpus(room)}}
	o.must(admin.Create(t.Context(), quota))
	setUsed := func(n int64) {
		o.must(admin.Get(t.Context(), o.key("team"), quota))
		quota.Status = corev1.ResourceQuotaStatus{Hard: cpus(room), Used: cpus(n)}
		o.must(admin.Status().Update(t.Context(), quota))
	}
	setUsed(room)

	name := func(i int) string { return fmt.Sprintf("job-%02d", i) }
	for i := range jobs {
		o.create(name(i), wordCount+", pod: {resources: {limits: {cpu: 1}}}")
	}
	o.create("huge", wordCount+", startDeadlineSeconds: 1, pod: {resources: {limits: {cpu: 3}}}")
	for i := range jobs {
		o.await(name(i), "Queued", 0)
	}
	o.await("huge", "StartDeadlineExceeded", 0)

	for i := range jobs / 2 {
		setUsed(room - 1)
		o.await(name(i), "Starting", 1)
	}
	refused := o.metric("rest_client_requests_total", `code="403"`)
	t.Logf("%d jobs were refused %.0f times", jobs+1, refused)
	if pods := o.countPods(); pods != jobs/2 || refused > 3*jobs {
		t.Errorf("there are %d pods after %.0f refusals", pods, refused)
	}
	o.must(admin.Delete(t.Context(), quota))
	o.await(name(jobs-1), "Starting", 1)
}
