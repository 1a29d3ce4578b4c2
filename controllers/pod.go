package controllers

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/jobspec"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

const (
	// imageBinary is where the operator's images hold lifeboat.
	imageBinary = "/usr/local/bin/lifeboat"
	// defaultUser is the customary "nonroot" user and group.
	defaultUser = 65532

	progressPort     = 8642
	progressPortName = "progress"

	// annotationGeneration is the generation of the spec that made a pod.
	annotationGeneration = "lifeboat.dev/generation"

	// maxArgument is Linux's limit on one argument, less its terminator.
	maxArgument = 128<<10 - 1
)

type images struct{ executor, hadoop string }

// podName depends on nothing that an edit changes, so the API server's refusal
// of a second pod of one name keeps an attempt from starting twice.
func podName(job *v1alpha1.MapReduceJob, attempt int32) string {
	uid := sha256.Sum256([]byte(job.UID))
	suffix := fmt.Sprintf("-%x-%d", uid[:3], attempt)
	return shorten(job.Name, validation.DNS1123LabelMaxLength-len(suffix)) + suffix
}

func shorten(name string, length int) string {
	return strings.TrimRight(name[:min(len(name), length)], ".-")
}

// attemptOf returns 0 for a pod that is not one of job's.
func attemptOf(pod *corev1.Pod, job *v1alpha1.MapReduceJob) int32 {
	n, err := strconv.ParseInt(pod.Name[strings.LastIndexByte(pod.Name, '-')+1:], 10, 32)
	if err != nil || !metav1.IsControlledBy(pod, job) || pod.Name != podName(job, int32(n)) {
		return 0
	}
	return int32(n)
}

// newPod builds the pod for the attempt after status's latest. It passes the
// restricted Pod Security level.
func newPod(job *v1alpha1.MapReduceJob, status *v1alpha1.MapReduceJobStatus, images images) (*corev1.Pod, error) {
	spec, attempt := job.Spec.DeepCopy(), status.Attempt+1
	image := images.executor
	if spec.Streaming != nil || spec.Jar != nil || spec.Script != nil {
		// A streaming job may need Python, YARN or a Java class.
		image = images.hadoop
	}
	image = cmp.Or(spec.Pod.Image, image)
	if spec.Script != nil && spec.Pod.Image == "" {
		// The image's own folder is read-only, and scripts write where they stand.
		spec.Pod.WorkingDir = cmp.Or(spec.Pod.WorkingDir, "/tmp")
	}
	// An init container costs seconds, so it is there only when it must be.
	needsBinary := spec.Program == nil && image != images.executor && image != images.hadoop

	disk := newPodDisk(spec, needsBinary)
	host := disk.host()
	host.Options = slices.Concat(host.Options, attemptOptions(job, status, attempt))
	command, err := podCommand(jobspec.Command(spec, host))
	if err != nil {
		return nil, err
	}
	executor := corev1.Container{
		Name:            v1alpha1.ContainerName,
		Image:           image,
		ImagePullPolicy: spec.Pod.ImagePullPolicy,
		Command:         command,
		WorkingDir:      spec.Pod.WorkingDir,
		Env:             podEnv(jobspec.Env(spec, host), spec.Pod.Env),
		EnvFrom:         spec.Pod.EnvFrom,
		Ports:           []corev1.ContainerPort{{Name: progressPortName, ContainerPort: progressPort}},
		Resources:       corev1.ResourceRequirements{Requests: spec.Pod.Resources.Requests, Limits: spec.Pod.Resources.Limits},
		VolumeMounts:    disk.mounts,
		// A process that dies before it can report has said why in its log.
		TerminationMessagePolicy: corev1.TerminationMessageFallbackToLogsOnError,
		SecurityContext: &corev1.SecurityContext{
			AllowPrivilegeEscalation: new(false),
			ReadOnlyRootFilesystem:   new(true),
			Capabilities:             &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
		},
	}
	pod := &corev1.Pod{
		ObjectMeta: podMeta(job, status.Run, attempt),
		Spec: corev1.PodSpec{
			RestartPolicy:                corev1.RestartPolicyNever,
			AutomountServiceAccountToken: new(false),
			EnableServiceLinks:           new(false),
			Containers:                   []corev1.Container{executor},
			Volumes:                      disk.volumes,
			SecurityContext:              podSecurity(spec.Pod.SecurityContext),
			ServiceAccountName:           spec.Pod.ServiceAccountName,
			ImagePullSecrets:             spec.Pod.ImagePullSecrets,
			NodeSelector:                 spec.Pod.NodeSelector,
			Affinity:                     spec.Pod.Affinity,
			Tolerations:                  spec.Pod.Tolerations,
			PriorityClassName:            spec.Pod.PriorityClassName,
			HostAliases:                  spec.Pod.HostAliases,
		},
	}
	if needsBinary {
		pod.Spec.InitContainers = []corev1.Container{{
			Name:         "copy-lifeboat",
			Image:        images.executor,
			Command:      []string{imageBinary, "copy-self", host.Binary},
			VolumeMounts: []corev1.VolumeMount{{Name: binaryVolume, MountPath: path.Dir(host.Binary)}},
			// The same resources keep the pod's QoS class and satisfy a quota.
			Resources:                executor.Resources,
			SecurityContext:          executor.SecurityContext,
			TerminationMessagePolicy: executor.TerminationMessagePolicy,
		}}
	}
	return pod, nil
}

// podMeta copies none of the job's own labels: a GitOps tool would take a pod
// that bore its tracking label for a stray, and prune it.
func podMeta(job *v1alpha1.MapReduceJob, run string, attempt int32) metav1.ObjectMeta {
	owner := metav1.NewControllerRef(job, v1alpha1.GroupVersion.WithKind(v1alpha1.Kind))
	return metav1.ObjectMeta{
		Namespace:       job.Namespace,
		Name:            podName(job, attempt),
		OwnerReferences: []metav1.OwnerReference{*owner},
		Labels: labels.Merge(job.Spec.Pod.Metadata.Labels, labels.Set{
			v1alpha1.LabelJobUID:  string(job.UID),
			v1alpha1.LabelJobName: shorten(job.Name, validation.LabelValueMaxLength),
			v1alpha1.LabelRun:     run,
			v1alpha1.LabelAttempt: strconv.Itoa(int(attempt)),
		}),
		Annotations: labels.Merge(job.Spec.Pod.Metadata.Annotations, labels.Set{
			annotationGeneration:                      strconv.FormatInt(job.Generation, 10),
			"kubectl.kubernetes.io/default-container": v1alpha1.ContainerName,
		}),
	}
}

// attemptOptions tell the pod who it is, and what its predecessors have learnt.
func attemptOptions(job *v1alpha1.MapReduceJob, status *v1alpha1.MapReduceJobStatus, attempt int32) []string {
	// A pod with no resources must not size itself to the whole node.
	small := corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("2"), corev1.ResourceMemory: resource.MustParse("1Gi")}
	options := slices.Concat(
		[]string{"--run-id=" + status.Run},
		jobspec.Property(settings.ResourceIDProperty, string(job.UID)),
		jobspec.Property(settings.AttemptProperty, strconv.Itoa(int(attempt))),
		jobspec.Property(settings.ProgressAddressProperty, ":"+strconv.Itoa(progressPort)),
		jobspec.Property(settings.TerminationFileProperty, corev1.TerminationMessagePathDefault),
		jobspec.Sizing(job.Spec.Pod.Resources, small),
	)
	if status.ParallelismHalvings > 0 {
		options = append(options, jobspec.Property(settings.HalvingsProperty, strconv.Itoa(int(status.ParallelismHalvings)))...)
	}
	if status.FallbackReason != "" && job.Spec.Placement == v1alpha1.PlacementAuto {
		// A pod wrote this text, so it must not be expanded as a property's value is.
		options = append(options, jobspec.Property(settings.FallbackCauseProperty, strings.ReplaceAll(status.FallbackReason, "${", "{"))...)
	}
	return options
}

func podCommand(command []string) ([]string, error) {
	for i, word := range command {
		// Only up to an = is quoted, since a value may be a secret.
		switch name, _, _ := strings.Cut(word, "="); {
		case len(word) > maxArgument:
			return nil, failure.New(failure.LimitExceeded,
				"the argument that begins %.80q has %d bytes, and one argument holds less than 128 KiB: ship it as a file", name, len(word))
		case strings.ContainsRune(word, 0):
			return nil, failure.New(failure.InvalidJob, "the argument that begins %.80q has a NUL byte, which no argument can hold", name)
		}
		command[i] = escape(word)
	}
	return command, nil
}

// podEnv puts the job's own variables last, where they win.
func podEnv(ours map[string]string, theirs []corev1.EnvVar) []corev1.EnvVar {
	var env []corev1.EnvVar
	for _, name := range slices.Sorted(maps.Keys(ours)) {
		env = append(env, corev1.EnvVar{Name: name, Value: ours[name]})
	}
	for _, variable := range theirs {
		variable.Value = escape(variable.Value)
		env = append(env, variable)
	}
	return env
}

// escape keeps the kubelet from expanding $(NAME) and $$. Any other $ is left
// alone, so that the pod's command still reads as it would be typed.
func escape(text string) string {
	var escaped strings.Builder
	for i := range len(text) {
		if strings.HasPrefix(text[i:], "$$") || strings.HasPrefix(text[i:], "$(") {
			escaped.WriteByte('$')
		}
		escaped.WriteByte(text[i])
	}
	return escaped.String()
}

func podSecurity(identity v1alpha1.SecurityContext) *corev1.PodSecurityContext {
	security := &corev1.PodSecurityContext{
		RunAsNonRoot:       new(true),
		RunAsUser:          cmp.Or(identity.RunAsUser, new(int64(defaultUser))),
		RunAsGroup:         cmp.Or(identity.RunAsGroup, new(int64(defaultUser))),
		SupplementalGroups: identity.SupplementalGroups,
		FSGroup:            identity.FSGroup,
		SeccompProfile:     &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
	}
	if identity.FSGroup != nil {
		// Walking a large volume before every attempt would take minutes.
		security.FSGroupChangePolicy = new(corev1.FSGroupChangeOnRootMismatch)
	}
	return security
}
