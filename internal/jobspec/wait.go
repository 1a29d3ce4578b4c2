package jobspec

import (
	"fmt"
	"slices"
	"time"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
)

// WaitTimeout returns how long a job waits for its paths.
func WaitTimeout(wait *v1alpha1.WaitFor) time.Duration {
	if wait.TimeoutSeconds == nil {
		return 24 * time.Hour
	}
	return time.Duration(*wait.TimeoutSeconds) * time.Second
}

// ForWaiting returns the part of spec that says how to reach the paths in waitFor.
func ForWaiting(spec *v1alpha1.MapReduceJobSpec) *v1alpha1.MapReduceJobSpec {
	part := &v1alpha1.MapReduceJobSpec{WaitFor: spec.WaitFor, Conf: spec.Conf, Hadoop: spec.Hadoop, Pod: spec.Pod}
	if spec.Fallback != nil {
		// It also says when the standby copy takes over.
		part.Fallback = &v1alpha1.Fallback{AfterSeconds: spec.Fallback.AfterSeconds}
	}
	return part.DeepCopy()
}

// WaitCommand returns the command that waits for spec's paths, for up to timeout.
func WaitCommand(spec *v1alpha1.MapReduceJobSpec, host Host, timeout time.Duration) []string {
	spec = ForWaiting(spec)
	return slices.Concat([]string{host.Binary, "wait", fmt.Sprintf("--timeout=%.0fs", timeout.Seconds())},
		flags(spec), genericOptions(spec, host), host.Options, positional(spec.WaitFor.Paths))
}

// WaitDigest stands for the places that a job waits for. Paths that were found in
// one place say nothing about a copy in another.
func WaitDigest(spec *v1alpha1.MapReduceJobSpec, onStandby bool) string {
	var mappings []v1alpha1.PathMapping
	if spec.Hadoop != nil && len(spec.Hadoop.PathMappings) > 0 {
		mappings = spec.Hadoop.PathMappings
	}
	return hash([]any{spec.WaitFor.Paths, mappings, onStandby})
}
