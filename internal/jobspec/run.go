package jobspec

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

// workFields say what a job runs. With the settings that are marked InRunHash,
// they make up the run's id.
var workFields = []string{
	"streaming", "builtin", "jar", "program", "script.command", "input", "output", "reducers", "conf", "files", "archives", "libJars", "rerun",
}

// RunID names a job's work. A job that has succeeded runs again when this
// changes, so it must stay the same across versions: the spec's fields keep their
// order, and a new one is left out of the JSON when unset and has no default.
func RunID(job *v1alpha1.MapReduceJob) string {
	work := struct {
		UID string `json:"uid"`
		v1alpha1.MapReduceJobSpec
	}{UID: string(job.UID)}
	paths := slices.Clone(workFields)
	for _, setting := range settings.Table() {
		if setting.InRunHash {
			paths = append(paths, setting.Field)
		}
	}
	for _, path := range paths {
		if value := specField(&job.Spec, path, false); value.IsValid() && !value.IsZero() {
			specField(&work.MapReduceJobSpec, path, true).Set(value)
		}
	}
	return hash(work)
}

// Digest stands for all of a spec but what it says about keeping things afterwards.
func Digest(spec *v1alpha1.MapReduceJobSpec) string {
	rest := *spec
	rest.PodTTLSecondsAfterFinished, rest.TTLSecondsAfterFinished, rest.History = nil, nil, nil
	return hash(rest)
}

// PodDigest stands for the part of a spec that shapes an attempt's pod. The rest is
// the operator's own business, and an edit to it takes effect with the pod that there is.
func PodDigest(spec *v1alpha1.MapReduceJobSpec) string {
	rest := *spec
	rest.BackoffLimit, rest.DisruptionLimit, rest.StartDeadlineSeconds, rest.ActiveDeadlineSeconds = nil, nil, nil, nil
	rest.PodTTLSecondsAfterFinished, rest.TTLSecondsAfterFinished = nil, nil
	rest.ClassName, rest.Suspend, rest.WaitFor, rest.Pod.Metadata.CopyLabels = "", false, nil, nil
	rest.Placement = cmp.Or(rest.Placement, v1alpha1.PlacementLocal)
	if rest.Script != nil {
		rest.Script = &v1alpha1.Script{Command: rest.Script.Command}
	}
	return hash(rest)
}

func hash(value any) string {
	text, _ := json.Marshal(value) // The API's types always encode.
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:8])
}
