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
	// annotationDigest stands for the part of that spec, and of its class, that shaped the pod.
	annotationDigest = "lifeboat.dev/digest"

	// maxArgument is Linux's limit on one argument, less its terminator.
	maxArgument = 128<<10 - 1
)

type images struct{ executor, hadoop string }

// of returns the image in which a job runs.
func (i images) of(spec *v1alpha1.MapReduceJobSpec) string {
	if spec.Streaming != nil || spec.Jar != nil || spec.Script != nil {
		// A streaming job may need Python, YARN or a Java class.
		return cmp.Or(spec.Pod.Image, i.hadoop)
	}
	return cmp.Or(spec.Pod.Image, i.executor)
}

// podName depends on nothing that an edit changes, so the API server's refusal
// of a second pod of one name keeps an attempt from starting twice.
func podName(job *v1alpha1.MapReduceJob, attempt int32) string {
	return childName(job, strconv.Itoa(int(attempt)))
}

func childName(job *v1alpha1.MapReduceJob, ending string) string {
	uid := sha256.Sum256([]byte(job.UID))
	suffix := fmt.Sprintf("-%x-%s", uid[:3], ending)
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

// newPod builds the pod for the attempt after status's latest. job has its class merged in.
func newPod(job *v1alpha1.MapReduceJob, status *v1alpha1.MapReduceJobStatus, images images) (*corev1.Pod, error) {
	spec, attempt := job.Spec.DeepCopy(), status.Attempt+1
	if spec.Script != nil && spec.Pod.Image == "" {
		// The image's own folder is read-only, and scripts write where they stand.
		spec.Pod.WorkingDir = cmp.Or(spec.Pod.WorkingDir, "/tmp")
	}
	if !triesYARN(spec, status) {
		spec.Pod.Resources = jobspec.WorkResources(spec)
	}
	if spec.History != nil {
		spec.History.URI = jobspec.HistoryFolder(job)
	}
	pod, err := assemblePod(spec, images.of(spec), images, func(host jobspec.Host) []string {
		host.Options = slices.Concat(host.Options, runOptions(job, status), attemptOptions(spec, status, attempt))
		return jobspec.Command(spec, host)
	})
	if err != nil {
		return nil, err
	}
	pod.ObjectMeta = podMeta(job, status.Run, podName(job, attempt))
	pod.Labels[v1alpha1.LabelAttempt], pod.Annotations[annotationDigest] = strconv.Itoa(int(attempt)), jobspec.PodDigest(&job.Spec)
	return pod, nil
}

// assemblePod builds a pod, without its metadata, around the command that commandOn
// returns. It passes the restricted Pod Security level.
func assemblePod(spec *v1alpha1.MapReduceJobSpec, image string, images images, commandOn func(jobspec.Host) []string) (*corev1.Pod, error) {
	// An init container costs seconds, so it is there only when it must be.
	needsBinary := spec.Program == nil && image != images.executor && image != images.hadoop

	disk := newPodDisk(spec, needsBinary)
	host := disk.host()
	command, err := podCommand(commandOn(host))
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

func podMeta(job *v1alpha1.MapReduceJob, run, name string) metav1.ObjectMeta {
	owner := metav1.NewControllerRef(job, v1alpha1.GroupVersion.WithKind(v1alpha1.Kind))
	return metav1.ObjectMeta{
		Namespace:       job.Namespace,
		Name:            name,
		OwnerReferences: []metav1.OwnerReference{*owner},
		Labels: labels.Merge(job.Spec.Pod.Metadata.Labels, labels.Set{
			v1alpha1.LabelJobUID:  string(job.UID),
			v1alpha1.LabelJobName: shorten(job.Name, validation.LabelValueMaxLength),
			v1alpha1.LabelRun:     run,
		}),
		Annotations: labels.Merge(job.Spec.Pod.Metadata.Annotations, labels.Set{
			annotationGeneration:                      strconv.FormatInt(job.Generation, 10),
			"kubectl.kubernetes.io/default-container": v1alpha1.ContainerName,
		}),
	}
}

// runOptions tell a pod which run it belongs to, and where that run's data is.
func runOptions(job *v1alpha1.MapReduceJob, status *v1alpha1.MapReduceJobStatus) []string {
	options := slices.Concat(
		[]string{"--run-id=" + status.Run},
		jobspec.Property(settings.ResourceIDProperty, string(job.UID)),
		jobspec.Property(settings.ProgressAddressProperty, ":"+strconv.Itoa(progressPort)),
		jobspec.Property(settings.TerminationFileProperty, corev1.TerminationMessagePathDefault),
	)
	switch {
	case status.StandbyReason != "":
		return append(options, jobspec.Quotation(settings.StandbyCauseProperty, status.StandbyReason)...)
	case status.MayHavePublished:
		return append(options, jobspec.Property(settings.StandbyBarredProperty, "true")...)
	}
	return options
}

// attemptOptions tell an attempt's pod its size, and what its predecessors have learnt.
func attemptOptions(spec *v1alpha1.MapReduceJobSpec, status *v1alpha1.MapReduceJobStatus, attempt int32) []string {
	// A pod with no resources must not size itself to the whole node.
	small := corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("2"), corev1.ResourceMemory: resource.MustParse("1Gi")}
	options := append(jobspec.Property(settings.AttemptProperty, strconv.Itoa(int(attempt))), jobspec.Sizing(spec.Pod.Resources, small)...)
	if status.ParallelismHalvings > 0 {
		options = append(options, jobspec.Property(settings.HalvingsProperty, strconv.Itoa(int(status.ParallelismHalvings)))...)
	}
	switch {
	case spec.Placement != v1alpha1.PlacementAuto:
	case status.FallbackReason != "":
		options = append(options, jobspec.Quotation(settings.FallbackCauseProperty, status.FallbackReason)...)
	case triesYARN(spec, status) && spec.Fallback != nil && spec.Fallback.Resources != nil:
		options = append(options, jobspec.Property(settings.FollowOnlyProperty, "true")...)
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
