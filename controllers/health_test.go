package controllers

import (
	"os"
	"slices"
	"testing"

	lua "github.com/yuin/gopher-lua"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/runtime"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
)

type health struct {
	kstatus kstatus.Status
	argoCD  string
}

var healthOf = map[v1alpha1.Phase]health{
	v1alpha1.PhasePending:   {kstatus.InProgressStatus, "Progressing"},
	v1alpha1.PhaseRunning:   {kstatus.InProgressStatus, "Progressing"},
	v1alpha1.PhaseRetrying:  {kstatus.InProgressStatus, "Progressing"},
	v1alpha1.PhaseSuspended: {kstatus.CurrentStatus, "Suspended"},
	v1alpha1.PhaseSucceeded: {kstatus.CurrentStatus, "Healthy"},
	v1alpha1.PhaseFailed:    {kstatus.FailedStatus, "Degraded"},
}

// checkHealth asks the real kstatus and the Argo CD script about a job. It also
// checks the conditions as the API server and kubectl wait do.
func checkHealth(t *testing.T, job *v1alpha1.MapReduceJob) {
	t.Helper()
	want, current := healthOf[job.Status.Phase], job.Status.ObservedGeneration == job.Generation
	if !current {
		want = healthOf[v1alpha1.PhasePending]
	}
	object, err := runtime.DefaultUnstructuredConverter.ToUnstructured(job)
	if err != nil {
		t.Fatal(err)
	}
	result, err := kstatus.Compute(&unstructured.Unstructured{Object: object})
	if err != nil {
		t.Fatal(err)
	}
	if got := (health{result.Status, argoCDHealth(t, object)}); got != want {
		t.Fatalf("the health is %v, want %v, for %+v", got, want, job.Status)
	}
	if problems := metavalidation.ValidateConditions(job.Status.Conditions, nil); len(problems) > 0 {
		t.Fatal(problems.ToAggregate())
	}
	for _, condition := range job.Status.Conditions {
		if current && condition.ObservedGeneration != job.Generation {
			t.Fatalf("kubectl wait would skip the stale condition %+v", condition)
		}
	}
}

func argoCDHealth(t *testing.T, object map[string]any) string {
	t.Helper()
	script, err := os.ReadFile("../config/argocd/health.lua")
	if err != nil {
		t.Fatal(err)
	}
	// Argo CD gives a script little more than the base library.
	state := lua.NewState(lua.Options{SkipOpenLibs: true})
	defer state.Close()
	lua.OpenBase(state)
	state.SetGlobal("obj", toLua(state, object))
	if err := state.DoString(string(script)); err != nil {
		t.Fatal(err)
	}
	result := state.CheckTable(-1)
	if message, ok := result.RawGetString("message").(lua.LString); !ok || message == "" {
		t.Fatalf("the script gives no message for %v", object["status"])
	}
	return result.RawGetString("status").String()
}

func toLua(state *lua.LState, value any) lua.LValue {
	table := state.NewTable()
	switch value := value.(type) {
	case string:
		return lua.LString(value)
	case int64:
		return lua.LNumber(value)
	case bool:
		return lua.LBool(value)
	case []any:
		for _, item := range value {
			table.Append(toLua(state, item))
		}
	case map[string]any:
		for key, item := range value {
			table.RawSetString(key, toLua(state, item))
		}
	default:
		return lua.LNil
	}
	return table
}

// The conditions depend on nothing but the phase and whether its cause is trouble.
func TestEveryStatusHasTheRightHealth(t *testing.T) {
	wantTrue := map[v1alpha1.Phase][]string{
		v1alpha1.PhasePending:   {"Reconciling"},
		v1alpha1.PhaseRunning:   {"Reconciling"},
		v1alpha1.PhaseRetrying:  {"Reconciling"},
		v1alpha1.PhaseSuspended: {"Suspended"},
		v1alpha1.PhaseSucceeded: {"Ready", "Complete", "Finished"},
		v1alpha1.PhaseFailed:    {"Failed", "Stalled", "Finished"},
	}
	for before := range healthOf {
		for phase := range healthOf {
			for _, reason := range []string{reasonRunning, "HDFSUnavailable"} {
				s := newScene(t, wordCount)
				d := decide(s.job, s.observation)
				d.setPhase(before, cause{"Earlier", "text"})
				d.setPhase(phase, cause{reason, "text"})
				s.job.Status = d.status
				checkHealth(t, s.job)

				want := wantTrue[phase]
				if want[0] == "Reconciling" && reason != reasonRunning {
					want = []string{"Reconciling", "Waiting"}
				}
				var got []string
				for _, condition := range d.status.Conditions {
					if condition.Status == "True" {
						got = append(got, condition.Type)
					}
				}
				if !slices.Equal(got, want) {
					t.Errorf("from %s to %s (%s): %v are true, want %v", before, phase, reason, got, want)
				}
				s.job.Generation++
				checkHealth(t, s.job)
			}
		}
	}
}
