package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

const (
	// ClassKind is the kind of a MapReduceClass.
	ClassKind = "MapReduceClass"
	// DefaultClassName is the class of the jobs that name none.
	DefaultClassName = "default"
)

// MapReduceClass holds what the jobs of a namespace share: how they run, and never
// what they run. An edit to it reruns no job.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=mrc
// +kubebuilder:printcolumn:name=Placement,type=string,JSONPath=`.spec.placement`
// +kubebuilder:printcolumn:name=Hadoop,type=string,JSONPath=`.spec.hadoop.configMapRef.name`
// +kubebuilder:printcolumn:name=Ready,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name=Message,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`,priority=1
type MapReduceClass struct {
	metav1.TypeMeta `json:",inline"`
	// +optional
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec holds what a job gets where it sets nothing itself. Maps are merged by
	// key and lists by name.
	// +required
	Spec MapReduceClassSpec `json:"spec"`

	// Status says whether the operator has seen the class, and can use it.
	// +kubebuilder:default={"observedGeneration":-1}
	// +optional
	Status MapReduceClassStatus `json:"status,omitzero"`
}

// MapReduceClassSpec holds the fields of a job that say how it runs. It has none
// with a default in the job's schema, since a job could never leave that one unset.
type MapReduceClassSpec struct {
	// Placement is as for a job. Builtins and Go programs ignore it.
	// +optional
	Placement Placement `json:"placement,omitempty"`
	// Fallback is as for a job, and is ignored where a job could not have it.
	// +optional
	Fallback *Fallback `json:"fallback,omitempty"`
	// Hadoop is as for a job.
	// +optional
	Hadoop *Hadoop `json:"hadoop,omitempty"`
	// Scratch is as for a job. A job's own replaces it whole.
	// +optional
	Scratch *Scratch `json:"scratch,omitempty"`
	// History is as for a job.
	// +optional
	History *History `json:"history,omitempty"`
	// Conf is as for a job, but is no part of a run's hash.
	// +kubebuilder:validation:MaxProperties=1000
	// +kubebuilder:validation:XValidation:rule="self.all(k, k.matches('^[^=[:space:]]+$'))",message="a property's name cannot be empty or hold = or white space"
	// +kubebuilder:validation:XValidation:rule="self.all(k, !k.matches('^lifeboat[.](mapper[.]threads$|output[.]policy$|retry[.]policy$|placement$|fallback[.]|path[.]mapping[.]|standby[.]|history[.]|kerberos[.]|scratch[.]dir$|resume$)'))",message="a lifeboat.* property repeats a field of the class or of its jobs"
	// +kubebuilder:validation:XValidation:rule="self.all(k, !k.matches('^lifeboat[.](run[.]id|resource[.]id|attempt|parallelism[.]halvings|default[.](cpus|memory)|persistent[.]paths|progress[.]address|termination[.]file|follow[.]only|dry[.]run)$'))",message="only the operator may set the lifeboat.* properties for run, resource, attempt, parallelism.halvings, default, persistent.paths, progress, termination, follow.only and dry.run"
	// +kubebuilder:validation:XValidation:rule="!['mapreduce.input.fileinputformat.inputdir', 'mapred.input.dir', 'mapreduce.output.fileoutputformat.outputdir', 'mapred.output.dir'].exists(k, k in self)",message="a class names no input or output"
	// +optional
	Conf map[string]string `json:"conf,omitempty"`
	// PodTTLSecondsAfterFinished is as for a job. An edit leaves alone those that have finished.
	// +kubebuilder:validation:Minimum=0
	// +optional
	PodTTLSecondsAfterFinished *int32 `json:"podTTLSecondsAfterFinished,omitempty"`
	// TTLSecondsAfterFinished is as for a job. An edit leaves alone those that have finished.
	// +kubebuilder:validation:Minimum=0
	// +optional
	TTLSecondsAfterFinished *int32 `json:"ttlSecondsAfterFinished,omitempty"`
	// Pod is as for a job.
	// +optional
	Pod Pod `json:"pod,omitzero"`
}

// MapReduceClassStatus says whether the operator has seen a class, and can use it.
type MapReduceClassStatus struct {
	// ObservedGeneration is the generation of the spec that this status describes.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
	// Conditions holds Ready, and Stalled while the class would make pods invalid.
	// +listType=map
	// +listMapKey=type
	// +optional
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// MapReduceClassList is a list of classes.
//
// +kubebuilder:object:root=true
type MapReduceClassList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []MapReduceClass `json:"items"`
}
