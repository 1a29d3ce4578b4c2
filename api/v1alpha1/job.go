package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// MapReduceJob runs one Hadoop-style job to completion, in one pod for each attempt.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=mrj
// +kubebuilder:selectablefield:JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name=Phase,type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name=Map,type=string,JSONPath=`.status.maps.progress`
// +kubebuilder:printcolumn:name=Reduce,type=string,JSONPath=`.status.reduces.progress`
// +kubebuilder:printcolumn:name=Where,type=string,JSONPath=`.status.placement`
// +kubebuilder:printcolumn:name=Reason,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name=Pod,type=string,JSONPath=`.status.podName`,priority=1
// +kubebuilder:printcolumn:name=Message,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`,priority=1
type MapReduceJob struct {
	metav1.TypeMeta `json:",inline"`
	// +optional
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec says what to run, and how.
	// +required
	Spec MapReduceJobSpec `json:"spec"`

	// Status says how the job is going. Its default keeps health checks from
	// passing a job that the operator has not seen yet.
	// +kubebuilder:default={"observedGeneration":-1}
	// +optional
	Status MapReduceJobStatus `json:"status,omitzero"`
}

// MapReduceJobList is a list of jobs.
//
// +kubebuilder:object:root=true
type MapReduceJobList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []MapReduceJob `json:"items"`
}
