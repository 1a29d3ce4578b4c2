package schedule

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
)

func TestPlaceholders(t *testing.T) {
	for _, c := range []struct{ zone, at, text, want string }{
		{"Europe/Berlin", "2026-12-23T23:30:00Z", "/a/@{%F}/@{ -1d  %Y/%m/%d }/@{%F %T%z}", "/a/2026-12-24/2026/12/23/2026-12-24 00:30:00+0100"},
		{"", "2027-01-01T00:00:00Z", "@{%G-W%V} @{+2w %-m/%-d} @{1d %j} @{-90m %Y%m%d_%H%M} @{%s} @{dt=%F%%}", "2026-W53 1/15 002 20261231_2230 1798761600 dt=2027-01-01%"},
		{"", "2026-03-31T02:00:00Z", "@{-1M %F} @{+11M %F} @{-3M %F}", "2026-02-28 2027-02-28 2025-12-31"},
		// March 29 had 23 hours.
		{"Europe/Berlin", "2026-03-29T22:30:00Z", "@{-1d %F %R} @{-24h %F %R}", "2026-03-29 00:30 2026-03-28 23:30"},
		// September 6 had no midnight.
		{"America/Santiago", "2026-09-07T03:00:00Z", "@{-1d %F %R}", "2026-09-06 00:00"},
		{"", "2026-12-24T00:00:00Z", "@@{$x} me@host ${a} $(B) {c,d} %F @", "@{$x} me@host ${a} $(B) {c,d} %F @"},
	} {
		if got, err := expand(c.text, moment(t, c.at).In(timetable(t, "@daily", c.zone).zone)); got != c.want || err != nil {
			t.Errorf("%s at %s: got %q, %v; want %q", c.text, c.at, got, err, c.want)
		}
	}
	for text, want := range map[string]string{
		"@{%F": "closing brace", "@{}": "needs a format", "@{-1d}": "needs a format", "@{$rows}": "write @@{", "@{yyyy-MM-dd}": "needs a format",
		"@{-1y %F}": "an offset is", "@{-1d%F}": "an offset is", "@{-1 %F}": "an offset is", "@{1day %F}": "an offset is", "@{- 1d %F}": "an offset is",
		"@{-9999999999h %F}": "an offset is", "@{%Q}": "'%Q'", "@{%F%}": "stray %",
	} {
		if got, err := expand("a"+text, moment(t, "2026-12-24T00:00:00Z")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %q, %v; want %q", text, got, err, want)
		}
	}
}

func resource(t *testing.T, template string) *v1alpha1.MapReduceSchedule {
	t.Helper()
	s := &v1alpha1.MapReduceSchedule{}
	text := "{metadata: {name: etl, uid: u1, labels: {own: x}}, spec: {schedule: '@daily', timeZone: Asia/Tokyo, jobTemplate: " + template + "}}"
	if err := yaml.UnmarshalStrict([]byte(text), s); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestAJobHoldsPlainValuesAndIsNamedInUTC(t *testing.T) {
	const template = `{metadata: {labels: {day: "DAY"}, annotations: {a: "DAY"}}, spec: {jar: {uri: a.jar, args: ["/in/DAY"]},
		conf: {day: "DAY"}, pod: {env: [{name: D, value: "DAY"}], resources: {limits: {memory: 1Gi}}}}}`
	source, at := resource(t, strings.ReplaceAll(template, "DAY", "@{%F}")), moment(t, "2026-12-23T15:00:00Z")
	unchanged := source.DeepCopy()
	s, err := Parse(source)
	if err != nil {
		t.Fatal(err)
	}
	job, err := s.Job(at)
	if err != nil {
		t.Fatal(err)
	}
	want := resource(t, strings.ReplaceAll(template, "DAY", "2026-12-24")).Spec.JobTemplate
	want.Metadata.Labels[v1alpha1.LabelSchedule] = "etl"
	got := v1alpha1.JobTemplate{Metadata: v1alpha1.JobMetadata{Labels: job.Labels, Annotations: job.Annotations}, Spec: job.Spec}
	if diff := cmp.Diff(want, got) + cmp.Diff(unchanged, source); diff != "" || job.Name != "etl-20261223-1500" {
		t.Errorf("job %s: %s", job.Name, diff)
	}
	if read, ours := TimeOf(job, source); !ours || !read.Equal(at) {
		t.Errorf("the job's time is %v, %v", read, ours)
	}
	source.UID = "recreated"
	if _, ours := TimeOf(job, source); ours {
		t.Error("a schedule takes its predecessor's job, which is about to be deleted")
	}
}

func TestABadTemplateNamesItsField(t *testing.T) {
	for template, want := range map[string]string{
		`{spec: {jar: {uri: a, args: [x, "@{-1y %F}"]}}}`: "jobTemplate.spec.jar.args[1]: placeholder",
		`{spec: {conf: {"a@{%F}": b}}}`:                   "only a value may",
		`{metadata: {labels: {at: "@{%R}"}}}`:             "jobTemplate.metadata.labels",
	} {
		if _, err := Parse(resource(t, template)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", template, err, want)
		}
	}
}
