package v1alpha1

import corev1 "k8s.io/api/core/v1"

// Pod shapes the pod that runs the job. An edit takes effect with the next attempt.
type Pod struct {
	// Metadata holds labels and annotations for the pod.
	// +optional
	Metadata PodMetadata `json:"metadata,omitzero"`

	// Image is the image to run in, which needs to know nothing of Lifeboat.
	// Unset means one of the operator's.
	// +optional
	Image string `json:"image,omitempty"`
	// ImagePullPolicy is as for a container.
	// +kubebuilder:validation:Enum=Always;IfNotPresent;Never
	// +optional
	ImagePullPolicy corev1.PullPolicy `json:"imagePullPolicy,omitempty"`
	// ImagePullSecrets is as for a pod.
	// +listType=atomic
	// +optional
	ImagePullSecrets []corev1.LocalObjectReference `json:"imagePullSecrets,omitempty"`
	// Resources is as for a container. The job sizes itself to the limits, else
	// to the requests.
	// +optional
	Resources Resources `json:"resources,omitzero"`
	// WorkingDir is the folder in which relative file: paths begin.
	// +optional
	WorkingDir string `json:"workingDir,omitempty"`
	// Env is as for a container, except that $(NAME) in a value stays as it is.
	// +listType=atomic
	// +optional
	Env []corev1.EnvVar `json:"env,omitempty"`
	// EnvFrom is as for a container.
	// +listType=atomic
	// +optional
	EnvFrom []corev1.EnvFromSource `json:"envFrom,omitempty"`
	// Volumes is as for a pod, with fewer types.
	// +kubebuilder:validation:MaxItems=64
	// +listType=map
	// +listMapKey=name
	// +optional
	Volumes []Volume `json:"volumes,omitempty"`
	// VolumeMounts is as for a container. The folder /lifeboat is taken.
	// +kubebuilder:validation:XValidation:rule="self.all(m, m.mountPath != '/lifeboat' && !m.mountPath.startsWith('/lifeboat/'))",message="the folder /lifeboat is taken"
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	VolumeMounts []corev1.VolumeMount `json:"volumeMounts,omitempty"`

	// ServiceAccountName is as for a pod. No API token is mounted.
	// +optional
	ServiceAccountName string `json:"serviceAccountName,omitempty"`
	// SecurityContext says which user and groups the job runs as.
	// +optional
	SecurityContext SecurityContext `json:"securityContext,omitzero"`

	// NodeSelector is as for a pod.
	// +optional
	NodeSelector map[string]string `json:"nodeSelector,omitempty"`
	// Affinity is as for a pod.
	// +optional
	Affinity *corev1.Affinity `json:"affinity,omitempty"`
	// Tolerations is as for a pod.
	// +listType=atomic
	// +optional
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`
	// PriorityClassName is as for a pod.
	// +optional
	PriorityClassName string `json:"priorityClassName,omitempty"`
	// HostAliases is as for a pod, for Hadoop hosts that the cluster's DNS lacks.
	// +listType=atomic
	// +optional
	HostAliases []corev1.HostAlias `json:"hostAliases,omitempty"`
}

// PodMetadata holds labels and annotations for the pod.
type PodMetadata struct {
	// Labels is as for a pod.
	// +optional
	Labels map[string]string `json:"labels,omitempty"`
	// CopyLabels names the labels of the job that its pods get too. Kueue's
	// queue-name and priority-class labels are always copied.
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:MinLength=1
	// +kubebuilder:validation:items:MaxLength=317
	// +listType=atomic
	// +optional
	CopyLabels []string `json:"copyLabels,omitempty"`
	// Annotations is as for a pod.
	// +optional
	Annotations map[string]string `json:"annotations,omitempty"`
}

// Resources holds the job's requests and limits.
type Resources struct {
	// Requests is as for a container.
	// +optional
	Requests corev1.ResourceList `json:"requests,omitempty"`
	// Limits is as for a container.
	// +optional
	Limits corev1.ResourceList `json:"limits,omitempty"`
}

// SecurityContext says which user and groups the job runs as.
type SecurityContext struct {
	// RunAsUser is the user id. Unset means 65532.
	// +kubebuilder:validation:Minimum=1
	// +optional
	RunAsUser *int64 `json:"runAsUser,omitempty"`
	// RunAsGroup is the group id. Unset means 65532.
	// +kubebuilder:validation:Minimum=0
	// +optional
	RunAsGroup *int64 `json:"runAsGroup,omitempty"`
	// SupplementalGroups is as for a pod.
	// +listType=atomic
	// +optional
	SupplementalGroups []int64 `json:"supplementalGroups,omitempty"`
	// FSGroup is as for a pod. It has no default, because it changes the group
	// of every file on a volume.
	// +optional
	FSGroup *int64 `json:"fsGroup,omitempty"`
}

// Volume is a pod volume of a type that the restricted Pod Security level allows.
//
// +kubebuilder:validation:XValidation:rule="[has(self.persistentVolumeClaim), has(self.csi), has(self.configMap), has(self.secret), has(self.projected), has(self.emptyDir)].exists_one(x, x)",message="set exactly one of persistentVolumeClaim, csi, configMap, secret, projected and emptyDir"
type Volume struct {
	// Name is what a volume mount refers to.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	// +kubebuilder:validation:XValidation:rule="!self.startsWith('lifeboat-')",message="names that begin with lifeboat- are taken"
	// +required
	Name string `json:"name"`
	// PersistentVolumeClaim is as for a pod. It can hold a file: output.
	// +optional
	PersistentVolumeClaim *corev1.PersistentVolumeClaimVolumeSource `json:"persistentVolumeClaim,omitempty"`
	// CSI is as for a pod. It can hold a file: output.
	// +optional
	CSI *corev1.CSIVolumeSource `json:"csi,omitempty"`
	// ConfigMap is as for a pod.
	// +optional
	ConfigMap *corev1.ConfigMapVolumeSource `json:"configMap,omitempty"`
	// Secret is as for a pod.
	// +optional
	Secret *corev1.SecretVolumeSource `json:"secret,omitempty"`
	// Projected is as for a pod.
	// +optional
	Projected *corev1.ProjectedVolumeSource `json:"projected,omitempty"`
	// EmptyDir is as for a pod.
	// +optional
	EmptyDir *corev1.EmptyDirVolumeSource `json:"emptyDir,omitempty"`
}
