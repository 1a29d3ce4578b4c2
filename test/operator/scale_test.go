//go:build long

package operator

import (
	"fmt"
	"runtime"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
)

// TestThousandJobs is a benchmark: run it alone, on a quiet machine.
func TestThousandJobs(t *testing.T) {
	const jobs, minRate, maxMemory = 1000, 50, 200 << 20
	o := newSandbox(t).startOperator()

	start := time.Now()
	var creating errgroup.Group
	creating.SetLimit(16)
	for i := range jobs {
		creating.Go(func() error { return o.tryCreate(fmt.Sprint("job-", i), wordCount) })
	}
	o.must(creating.Wait())
	// Listing the pods this often would take the machine from the API server.
	o.eventually("a pod and a status for each job", func() bool {
		time.Sleep(100 * time.Millisecond)
		return o.metric("rest_client_requests_total", `method="PUT"`, `code="200"`) >= jobs
	})
	rate := jobs / time.Since(start).Seconds()

	o.eventually("the operator to go idle", func() bool {
		return o.metric("workqueue_depth")+o.metric("controller_runtime_active_workers") == 0
	})
	conflicts := o.metric("rest_client_requests_total", `code="409"`)
	o.stop()
	memory := o.cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS == "linux" {
		memory <<= 10
	}
	pods := o.countPods()
	t.Logf("%d jobs got %d pods at %.0f a second, creating the jobs included; the operator met %.0f conflicts, and its peak RSS was %d MiB",
		jobs, pods, rate, conflicts, memory>>20)
	if pods != jobs || rate < minRate || memory > maxMemory {
		t.Errorf("want exactly %d pods, %d or more a second, and at most %d MiB", jobs, minRate, maxMemory>>20)
	}
}
