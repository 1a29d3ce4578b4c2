package convert

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lifeboat-mr/lifeboat/internal/jobspec"
)

func TestAScheduleKeepsItsPlaceholders(t *testing.T) {
	inFolderWith(t, map[string]string{"map.py": "@{$kept}"})
	_, text, notes := converted(t, Options{Name: "etl", Schedule: "0 2 * * *", TimeZone: "Asia/Tokyo"},
		"DAY=@{%j}", "mapred", "streaming", "-D", "day=@{%F}", "-files", "map.py,s3a://b/@{%Y}/stop", "-mapper", "map.py @{-1M %b}",
		"-input", "s3a://b/@{-1d %Y/%m/%d}/*,hdfs://nn/@{-1d %F}", "-output", "s3a://b/out/@{%F}")
	m := jobspec.Manifest{At: "2026-12-24"}
	if err := m.Load(strings.NewReader(text)); err != nil || len(m.Schedules) != 1 || notes != "" {
		t.Fatalf("%v\n%s\n%s", err, notes, text)
	}
	spec := m.Jobs[0].Spec
	got := append(spec.Input, m.Jobs[0].Name, spec.Output, spec.Conf["day"], spec.Files[1].URI, spec.Streaming.Mapper, spec.Pod.Env[0].Value, m.ConfigMaps[0].Data["map.py"])
	want := []string{
		"s3a://b/2026/12/23/*", "hdfs://nn/2026-12-23", "etl-20261223-1700", "s3a://b/out/2026-12-24", "2026-12-24",
		"s3a://b/2026/stop", "map.py Nov", "358", "@{$kept}",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAScheduleIsCheckedAtOnce(t *testing.T) {
	inFolderWith(t, nil)
	command := func(arg string) []string { return []string{"hadoop", "jar", "s3a://b/etl.jar", arg} }
	for _, c := range []struct {
		options   Options
		arg, want string
	}{
		{Options{Schedule: "0 2 * *"}, "a", "five fields"},
		{Options{Schedule: "0 24 * * *"}, "a", "above maximum"},
		{Options{Schedule: "@daily", TimeZone: "Local"}, "a", "tz database"},
		{Options{Schedule: "@daily"}, "@{-1y %F}", "jar.args[0]"},
		{Options{Schedule: "@daily", Name: strings.Repeat("a", 64)}, "a", "63 characters"},
		{Options{TimeZone: "UTC"}, "a", "needs --schedule"},
	} {
		if _, err := Convert(command(c.arg), c.options); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v, want %q", c.options, err, c.want)
		}
	}
	if _, _, notes := converted(t, Options{Schedule: "@daily"}, command("2026-12-24")...); !strings.Contains(notes, "UTC") || !strings.Contains(notes, "same paths") {
		t.Errorf("a fixed date and no zone gave the notes %q", notes)
	}
}
