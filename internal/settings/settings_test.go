package settings

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

func read(properties ...string) (*Settings, error) {
	c := conf.New()
	for _, property := range properties {
		name, value, _ := strings.Cut(property, "=")
		c.Set(name, value)
	}
	return Read(c)
}

func TestValuesAsPeopleTypeThem(t *testing.T) {
	s, err := read("lifeboat.placement=\n auto\r\n", "lifeboat.memory=1.5G", "lifeboat.dry.run=TRUE", "lifeboat.fallback.after=90",
		"lifeboat.output.policy=", "lifeboat.java.staging=false", `lifeboat.persistent.paths=/a\,b,/c`, "lifeboat.mapper.threads=${n}", "n=3")
	if err != nil || s.Placement != Auto || s.Memory != 3<<29 || !s.DryRun || s.FallbackAfter != 90*time.Second || s.MapperThreads != 3 ||
		s.OutputPolicy != ErrorIfExists || s.Staging || !slices.Equal(s.PersistentPaths, []string{"/a,b", "/c"}) || len(s.Warnings()) > 0 {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestNoPersistentPathDiffersFromNoPod(t *testing.T) {
	shell, _ := read()
	pod, _ := read("lifeboat.persistent.paths=")
	if shell.PersistentPaths != nil || pod.PersistentPaths == nil {
		t.Errorf("a shell has %#v and a pod %#v", shell.PersistentPaths, pod.PersistentPaths)
	}
}

func TestBadValuesAreRefusedByName(t *testing.T) {
	for _, property := range []string{
		"lifeboat.retry.policy=BeforeStrat", "lifeboat.output.policy=Overwrite", "lifeboat.placement=Cloud", "lifeboat.dry.run=yes",
		"lifeboat.java.staging=0", "lifeboat.memory=0", "lifeboat.memory=1Gx", "lifeboat.fallback.max.input.size=much",
		"lifeboat.fallback.after=soon", "lifeboat.fallback.after=-1s", conf.MapParallelism + "=0", conf.ReduceParallelism + "=3000000000",
	} {
		name, _, _ := strings.Cut(property, "=")
		s, err := read(property, "lifeboat.report.file=r.json")
		if failure.ReasonOf(err) != failure.InvalidJob || !strings.HasPrefix(err.Error(), name) || s.ReportFile != "r.json" {
			t.Errorf("%s: got %v, and the report goes to %q", property, err, s.ReportFile)
		}
	}
}

func TestUnknownNamesGetTheNearest(t *testing.T) {
	for name, want := range map[string]string{
		"lifeboat.memroy": "lifeboat.memory", "lifeboat.retry-policy": "lifeboat.retry.policy", "Lifeboat.DryRun": "lifeboat.dry.run",
	} {
		s, err := read(name+"=x", "lifeboats.count=2")
		if warnings := s.Warnings(); err != nil || len(warnings) != 1 || !strings.HasPrefix(warnings[0], name) || !strings.HasSuffix(warnings[0], want) {
			t.Errorf("%s: got %q, %v", name, warnings, err)
		}
	}
}

func TestEachRowFillsAFieldOfItsOwn(t *testing.T) {
	filledBy := map[string]string{"Conf": "Read", "PathMappings": "Read", "StandbyMappings": "Read"}
	for i, row := range Table() {
		s := &Settings{}
		for _, text := range append([]string{"7", "true"}, row.Choices...) {
			_ = s.table()[i].read(text) // One of them suits the row's kind.
		}
		for field, value := range reflect.ValueOf(*s).Fields() {
			if value.IsZero() {
				continue
			}
			if other, taken := filledBy[field.Name]; taken {
				t.Errorf("%s and %s both fill %s", other, row.Property, field.Name)
			}
			filledBy[field.Name] = row.Property
		}
	}
	for field := range reflect.TypeFor[Settings]().Fields() {
		if filledBy[field.Name] == "" {
			t.Errorf("no row fills %s", field.Name)
		}
	}
}
