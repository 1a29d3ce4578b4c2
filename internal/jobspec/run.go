package jobspec

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
)

// RunID names a job's work. A job that has succeeded runs again when this
// changes, so it must stay the same across versions: a field that is added to
// any of the types below must be left out of their JSON when unset, and can
// have no default.
func RunID(job *v1alpha1.MapReduceJob) string {
	spec := &job.Spec
	work, _ := json.Marshal(struct { // Strings and numbers always encode.
		UID           string                `json:"uid"`
		Streaming     *v1alpha1.Streaming   `json:"streaming,omitempty"`
		Builtin       *v1alpha1.Builtin     `json:"builtin,omitempty"`
		Jar           *v1alpha1.Jar         `json:"jar,omitempty"`
		Program       *v1alpha1.Program     `json:"program,omitempty"`
		Input         []string              `json:"input,omitempty"`
		Output        string                `json:"output,omitempty"`
		Reducers      *int32                `json:"reducers,omitempty"`
		MapperThreads *int32                `json:"mapperThreads,omitempty"`
		Conf          map[string]string     `json:"conf,omitempty"`
		Files         []v1alpha1.FileSource `json:"files,omitempty"`
		Archives      []v1alpha1.FileSource `json:"archives,omitempty"`
		LibJars       []v1alpha1.FileSource `json:"libJars,omitempty"`
		Rerun         string                `json:"rerun,omitempty"`
	}{
		string(job.UID), spec.Streaming, spec.Builtin, spec.Jar, spec.Program, spec.Input, spec.Output,
		spec.Reducers, spec.MapperThreads, spec.Conf, spec.Files, spec.Archives, spec.LibJars, spec.Rerun,
	})
	sum := sha256.Sum256(work)
	return hex.EncodeToString(sum[:8])
}
