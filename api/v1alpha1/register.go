// Package v1alpha1 defines Lifeboat's resources. Their defaults and their
// validation are all in the schema, so that no webhook has to be up. With no
// conversion webhook either, the schema can only ever grow.
//
// +kubebuilder:object:generate=true
// +groupName=lifeboat.dev
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

//go:generate ../../hack/generate-api

// Kind is the kind of a MapReduceJob.
const Kind = "MapReduceJob"

// GroupVersion names this API.
var GroupVersion = schema.GroupVersion{Group: "lifeboat.dev", Version: "v1alpha1"}

// AddToScheme registers this API's types.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion,
		&MapReduceJob{}, &MapReduceJobList{},
		&MapReduceClass{}, &MapReduceClassList{},
		&MapReduceSchedule{}, &MapReduceScheduleList{},
	)
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
