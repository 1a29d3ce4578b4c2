package jobspec

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
)

// ClassName returns the class that a job uses. Only one that the job names has to exist.
func ClassName(spec *v1alpha1.MapReduceJobSpec) string {
	return cmp.Or(spec.ClassName, v1alpha1.DefaultClassName)
}

// WithClass returns a copy of job as its pods see it: with what class adds, and with
// the job's labels that reach them. class is nil if there is none. The error says why
// the job cannot start, which only another class or an edit cures.
//
// The copy is no basis for RunID, since a class is no part of a run.
func WithClass(job *v1alpha1.MapReduceJob, class *v1alpha1.MapReduceClass) (*v1alpha1.MapReduceJob, error) {
	job = job.DeepCopy()
	spec, shared := &job.Spec, &v1alpha1.MapReduceClassSpec{}
	var err error
	if class != nil {
		shared, err = class.Spec.DeepCopy(), CheckClass(class)
	} else if spec.ClassName != "" {
		err = fmt.Errorf("there is no %s %q", v1alpha1.ClassKind, spec.ClassName)
	}
	copyLabels(job, shared.Pod.Metadata.CopyLabels)
	mergePlacement(spec, shared)
	if spec.Placement == v1alpha1.PlacementYARN && shared.Hadoop != nil {
		shared.Hadoop.StandbyMappings = nil
	}
	spec.Hadoop = mergeHadoop(spec.Hadoop, shared.Hadoop)
	spec.Scratch, spec.History = cmp.Or(spec.Scratch, shared.Scratch), cmp.Or(spec.History, shared.History)
	mergeConf(spec, shared.Conf)
	if spec.Script != nil && len(spec.Files)+len(spec.Archives) > 0 {
		// Such a script runs in a new folder that holds those files.
		shared.Pod.WorkingDir = ""
	}
	mergePod(&spec.Pod, &shared.Pod)
	spec.PodTTLSecondsAfterFinished = cmp.Or(spec.PodTTLSecondsAfterFinished, shared.PodTTLSecondsAfterFinished)
	spec.TTLSecondsAfterFinished = cmp.Or(spec.TTLSecondsAfterFinished, shared.TTLSecondsAfterFinished)
	return job, cmp.Or(err, checkPlacement(spec))
}

// checkPlacement applies the schema's rules on placement, which it cannot apply to a job that leaves it to a class.
func checkPlacement(spec *v1alpha1.MapReduceJobSpec) error {
	switch {
	case spec.Fallback != nil && spec.Placement == "":
		return errors.New("fallback needs placement Auto or YARN, and neither the job nor a class sets a placement")
	case spec.Placement == v1alpha1.PlacementYARN && spec.Hadoop != nil && len(spec.Hadoop.StandbyMappings) > 0:
		return errors.New("hadoop.standbyMappings need placement Auto or Local, and the class says YARN")
	}
	return nil
}

// CheckClass finds the mistakes that the schema cannot, and that would make every pod invalid.
func CheckClass(class *v1alpha1.MapReduceClass) error {
	pod, at := &class.Spec.Pod, field.NewPath("spec", "pod")
	problems := slices.Concat(
		metavalidation.ValidateLabels(pod.Metadata.Labels, at.Child("metadata", "labels")),
		apivalidation.ValidateAnnotations(pod.Metadata.Annotations, at.Child("metadata", "annotations")),
		metavalidation.ValidateLabels(pod.NodeSelector, at.Child("nodeSelector")),
	)
	for name, request := range pod.Resources.Requests {
		if limit, set := pod.Resources.Limits[name]; set && request.Cmp(limit) > 0 {
			problems = append(problems, field.Invalid(at.Child("resources", "requests").Key(string(name)), request.String(), "is more than the limit"))
		}
	}
	if len(problems) == 0 {
		return nil
	}
	// Maps have no order, and a message that changed would rewrite status at every pass.
	first := slices.MinFunc(problems, func(a, b *field.Error) int { return cmp.Compare(a.Error(), b.Error()) })
	return fmt.Errorf("%s %q: %w", v1alpha1.ClassKind, class.Name, first)
}

// Added names the fields in which merged differs from own.
func Added(own, merged *v1alpha1.MapReduceJobSpec) (fields []string) {
	before, after := fieldsOf(own), fieldsOf(merged)
	for name, value := range after {
		if !equality.Semantic.DeepEqual(before[name], value) {
			fields = append(fields, name)
		}
	}
	slices.Sort(fields)
	return fields
}

// kueueLabels are always copied, since Kueue's users put them on the job and Kueue reads them on the pod.
var kueueLabels = []string{"kueue.x-k8s.io/queue-name", "kueue.x-k8s.io/priority-class"}

// copyLabels copies only the labels that are asked for. A GitOps tool would take a
// pod that bore its tracking label for a stray, and prune it.
func copyLabels(job *v1alpha1.MapReduceJob, classKeys []string) {
	metadata, copied := &job.Spec.Pod.Metadata, map[string]string{}
	for _, key := range slices.Concat(kueueLabels, classKeys, metadata.CopyLabels) {
		if value, set := job.Labels[key]; set {
			copied[key] = value
		}
	}
	metadata.Labels = byKey(metadata.Labels, copied)
}

func mergePlacement(spec *v1alpha1.MapReduceJobSpec, shared *v1alpha1.MapReduceClassSpec) {
	if spec.Builtin != nil || spec.Program != nil || spec.Placement == v1alpha1.PlacementLocal {
		return
	}
	if spec.Placement = cmp.Or(spec.Placement, shared.Placement); spec.Placement == "" || shared.Fallback == nil {
		return
	}
	// The fallback stays when the class says Local, since its resources are those that the work needs.
	own, theirs := cmp.Or(spec.Fallback, &v1alpha1.Fallback{}), shared.Fallback
	own.AfterSeconds, own.QueuedSeconds = cmp.Or(own.AfterSeconds, theirs.AfterSeconds), cmp.Or(own.QueuedSeconds, theirs.QueuedSeconds)
	own.MaxInputSize = cmp.Or(own.MaxInputSize, theirs.MaxInputSize)
	if theirs.Resources != nil && WhyNotRepeated(spec) == "" {
		own.Resources = new(mergeResources(*cmp.Or(own.Resources, &v1alpha1.Resources{}), *theirs.Resources))
	}
	spec.Fallback = own
}

// WhyNotRepeated names what forbids another attempt at work that has begun, if anything does.
func WhyNotRepeated(spec *v1alpha1.MapReduceJobSpec) string {
	switch {
	case spec.RetryPolicy == v1alpha1.RetryBeforeStart:
		return "retryPolicy is BeforeStart"
	case spec.Script != nil && !spec.Script.Repeatable:
		return "script.repeatable is not true"
	}
	return ""
}

func mergeHadoop(own, shared *v1alpha1.Hadoop) *v1alpha1.Hadoop {
	if own == nil || shared == nil {
		return cmp.Or(own, shared)
	}
	from := func(m v1alpha1.PathMapping) string { return path.Clean(m.From) }
	return &v1alpha1.Hadoop{
		ConfigMapRef:    cmp.Or(own.ConfigMapRef, shared.ConfigMapRef),
		Kerberos:        cmp.Or(own.Kerberos, shared.Kerberos),
		PathMappings:    byName(own.PathMappings, shared.PathMappings, from),
		StandbyMappings: byName(own.StandbyMappings, shared.StandbyMappings, from),
	}
}

// mergeConf leaves out a class's property that the job sets under any of its names, or in a field.
func mergeConf(spec *v1alpha1.MapReduceJobSpec, shared map[string]string) {
	taken := map[string]bool{
		conf.Reducers: spec.Reducers != nil, conf.MapParallelism: spec.MapParallelism != nil, conf.ReduceParallelism: spec.ReduceParallelism != nil,
	}
	for name := range spec.Conf {
		taken[conf.Current(name)] = true
	}
	maps.DeleteFunc(shared, func(name, _ string) bool { return taken[conf.Current(name)] })
	spec.Conf = byKey(spec.Conf, shared)
}

func mergePod(own, shared *v1alpha1.Pod) {
	own.Metadata.Labels = byKey(own.Metadata.Labels, shared.Metadata.Labels)
	own.Metadata.Annotations = byKey(own.Metadata.Annotations, shared.Metadata.Annotations)
	own.Metadata.CopyLabels = union(own.Metadata.CopyLabels, shared.Metadata.CopyLabels)

	own.Image, own.ImagePullPolicy = cmp.Or(own.Image, shared.Image), cmp.Or(own.ImagePullPolicy, shared.ImagePullPolicy)
	own.ImagePullSecrets = union(own.ImagePullSecrets, shared.ImagePullSecrets)
	own.Resources = mergeResources(own.Resources, shared.Resources)
	own.WorkingDir = cmp.Or(own.WorkingDir, shared.WorkingDir)
	own.Env = byName(own.Env, shared.Env, func(v corev1.EnvVar) string { return v.Name })
	own.EnvFrom = union(own.EnvFrom, shared.EnvFrom)
	own.Volumes = byName(own.Volumes, shared.Volumes, func(v v1alpha1.Volume) string { return v.Name })
	// One volume may be mounted twice, so a mount goes by its path.
	own.VolumeMounts = byName(own.VolumeMounts, shared.VolumeMounts, func(m corev1.VolumeMount) string { return path.Clean(m.MountPath) })

	own.ServiceAccountName = cmp.Or(own.ServiceAccountName, shared.ServiceAccountName)
	user, theirs := &own.SecurityContext, shared.SecurityContext
	user.RunAsUser, user.RunAsGroup = cmp.Or(user.RunAsUser, theirs.RunAsUser), cmp.Or(user.RunAsGroup, theirs.RunAsGroup)
	user.FSGroup, user.SupplementalGroups = cmp.Or(user.FSGroup, theirs.FSGroup), union(user.SupplementalGroups, theirs.SupplementalGroups)

	own.NodeSelector = byKey(own.NodeSelector, shared.NodeSelector)
	own.Affinity = cmp.Or(own.Affinity, shared.Affinity)
	own.Tolerations = byName(own.Tolerations, shared.Tolerations, func(t corev1.Toleration) string { return t.Key + ":" + string(t.Effect) })
	own.PriorityClassName = cmp.Or(own.PriorityClassName, shared.PriorityClassName)
	own.HostAliases = byName(own.HostAliases, shared.HostAliases, func(a corev1.HostAlias) string { return a.IP })
}

// mergeResources moves the class's figure to the job's where a request would be
// above its limit, since the cluster refuses such a pod.
func mergeResources(own, shared v1alpha1.Resources) v1alpha1.Resources {
	merged := v1alpha1.Resources{Requests: byKey(own.Requests, shared.Requests), Limits: byKey(own.Limits, shared.Limits)}
	for name, request := range merged.Requests {
		_, ownRequest := own.Requests[name]
		_, ownLimit := own.Limits[name]
		switch limit, set := merged.Limits[name]; {
		case !set || request.Cmp(limit) <= 0 || ownRequest == ownLimit:
		case ownLimit:
			merged.Requests[name] = limit
		default:
			merged.Limits[name] = request
		}
	}
	return merged
}

func byKey[M ~map[K]V, K comparable, V any](own, shared M) M {
	if len(shared) == 0 {
		return own
	}
	merged := maps.Clone(shared)
	maps.Copy(merged, own)
	return merged
}

// byName puts own's items last, which is where Kubernetes lets an item win.
func byName[T any](own, shared []T, name func(T) string) []T {
	return mergeLists(own, shared, func(a, b T) bool { return name(a) == name(b) })
}

func union[T any](own, shared []T) []T {
	return mergeLists(own, shared, func(a, b T) bool { return equality.Semantic.DeepEqual(a, b) })
}

func mergeLists[T any](own, shared []T, same func(a, b T) bool) []T {
	return append(slices.DeleteFunc(shared, func(theirs T) bool {
		return slices.ContainsFunc(own, func(item T) bool { return same(item, theirs) })
	}), own...)
}
