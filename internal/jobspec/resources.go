package jobspec

import (
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

// WorkResources returns the resources of a pod that runs the job's tasks itself. A
// resource that fallback.resources does not name is as in pod.resources.
func WorkResources(spec *v1alpha1.MapReduceJobSpec) v1alpha1.Resources {
	if spec.Fallback == nil || spec.Fallback.Resources == nil {
		return spec.Pod.Resources
	}
	small, large := spec.Pod.Resources.DeepCopy(), spec.Fallback.Resources
	for name := range byKey(large.Requests, large.Limits) {
		// A large limit with the small request would reserve next to nothing.
		delete(small.Requests, name)
		delete(small.Limits, name)
	}
	return v1alpha1.Resources{Requests: byKey(large.Requests, small.Requests), Limits: byKey(large.Limits, small.Limits)}
}

// Sizing returns the options that size a job where no cgroup limits it: to its
// limits, else its requests, else defaults. CPUs are rounded up.
func Sizing(resources v1alpha1.Resources, defaults corev1.ResourceList) []string {
	var options []string
	add := func(name corev1.ResourceName, property string) {
		for _, list := range []corev1.ResourceList{resources.Limits, resources.Requests, defaults} {
			if amount := list[name]; amount.Sign() > 0 {
				options = append(options, Property(property, strconv.FormatInt(amount.Value(), 10))...)
				return
			}
		}
	}
	add(corev1.ResourceCPU, settings.DefaultCPUsProperty)
	add(corev1.ResourceMemory, settings.DefaultMemoryProperty)
	return options
}
