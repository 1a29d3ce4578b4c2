package controllers

import (
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/settings/cmdline"
)

func podFor(t *testing.T, spec string) *corev1.Pod { return newScene(t, spec).settle().latest() }

func TestImageAndInitContainer(t *testing.T) {
	const streaming = "streaming: {mapper: cat}, input: [in], output: out"
	for _, c := range []struct{ spec, image, binary string }{
		{wordCount, "lifeboat:test", imageBinary},
		{streaming, "lifeboat-hadoop:test", imageBinary},
		{"jar: {uri: a.jar}", "lifeboat-hadoop:test", imageBinary},
		{streaming + ", pod: {image: 'lifeboat:test'}", "lifeboat:test", imageBinary},
		{streaming + ", pod: {image: python}", "python", copiedBinary},
		{"program: {command: [/app]}, pod: {image: mine}", "mine", "/app"},
	} {
		pod := podFor(t, c.spec).Spec
		if got := pod.Containers[0]; got.Image != c.image || got.Command[0] != c.binary || (len(pod.InitContainers) == 1) != (c.binary == copiedBinary) {
			t.Errorf("%s: runs %s in %s after %d init containers", c.spec, got.Command[0], got.Image, len(pod.InitContainers))
		}
	}
}

// The command goes through the real parser, so that a renamed flag shows here.
func TestThePodKnowsItsPlace(t *testing.T) {
	const data = `volumes: [{name: a, persistentVolumeClaim: {claimName: shared}}, {name: b, emptyDir: {}}],
		volumeMounts: [{name: a, mountPath: "/x,y/"}, {name: b, mountPath: /tmp}]`
	for spec, want := range map[string]map[string]string{
		wordCount: {
			settings.ResourceIDProperty: "uid", settings.AttemptProperty: "1", settings.ScratchProperty: scratchDir, settings.ResumeProperty: "false",
			settings.PersistentPathsProperty: "", settings.DefaultCPUsProperty: "2", settings.DefaultMemoryProperty: "1073741824", settings.TerminationFileProperty: "/dev/termination-log",
		},
		wordCount + ", scratch: {claimName: shared}, pod: {" + data + "}": {settings.ResumeProperty: "true", settings.PersistentPathsProperty: `/x\,y`},
		wordCount + ", pod: {resources: {requests: {cpu: 2500m, memory: 1Mi}, limits: {memory: 2Mi}}}": {
			settings.DefaultCPUsProperty: "3", settings.DefaultMemoryProperty: "2097152",
		},
	} {
		pod := podFor(t, spec)
		c := conf.New()
		rest, err := cmdline.ParseInto(c, pod.Spec.Containers[0].Command[2:])
		if err != nil || !slices.Equal(rest, []string{"wordcount", "in", "out"}) {
			t.Fatalf("%s: the parser leaves %q, %v", spec, rest, err)
		}
		want[settings.RunIDProperty] = pod.Labels[v1alpha1.LabelRun]
		for name, value := range want {
			if got, ok := c.Lookup(name); !ok || got != value {
				t.Errorf("%s: %s is %q, want %q", spec, name, got, value)
			}
		}
		if len(pod.Spec.Volumes) != 2 {
			t.Errorf("%s: want two volumes, with neither the claim nor /tmp twice: %+v", spec, pod.Spec.Volumes)
		}
	}
}

func TestEscape(t *testing.T) {
	for text, want := range map[string]string{
		"awk '{print $1}'": "awk '{print $1}'", "${env.KEY}": "${env.KEY}", "a$": "a$",
		"$(HOME)": "$$(HOME)", "$$": "$$$", "$$(X)": "$$$$(X)", "$$$x": "$$$$$x",
	} {
		if got := escape(text); got != want {
			t.Errorf("escape(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestArgumentsThatNoProcessCanTake(t *testing.T) {
	for value, reason := range map[string]failure.Reason{strings.Repeat("hush", 32<<10): failure.LimitExceeded, "hush\x00": failure.InvalidJob} {
		s := newScene(t, wordCount)
		s.job.Spec.Conf = map[string]string{"my.password": value}
		if message := currentCause(&s.settle().is(failed, string(reason), 0, "my.password").job.Status).message; strings.Contains(message, "hush") {
			t.Errorf("the message shows the value: %s", message)
		}
	}
}

func TestLongNamesMakeValidPods(t *testing.T) {
	names := map[string]bool{}
	for i := 50; i < 66; i++ {
		s := newScene(t, wordCount+", pod: {metadata: {labels: {team: a, lifeboat.dev/job-uid: forged}}}")
		s.job.Name = strings.Repeat("a", i) + "." + strings.Repeat("b", 150)
		s.job.UID, s.job.Labels = types.UID(s.job.Name[i-10:i+1]+string(rune('a'+i-50))), map[string]string{"argocd.argoproj.io/instance": "app"}
		pod := s.settle().latest()
		problems := slices.Concat(validation.IsDNS1123Subdomain(pod.Name), validation.IsValidLabelValue(pod.Name),
			validation.IsValidLabelValue(pod.Labels[v1alpha1.LabelJobName]))
		if len(problems) > 0 || names[pod.Name] || attemptOf(pod, s.job) != 1 {
			t.Errorf("pod %s: %q", pod.Name, problems)
		}
		names[pod.Name] = true
		if len(pod.Labels) != 5 || pod.Labels["team"] != "a" || pod.Labels[v1alpha1.LabelJobUID] != string(s.job.UID) {
			t.Errorf("the labels are %v", pod.Labels)
		}
	}
}
