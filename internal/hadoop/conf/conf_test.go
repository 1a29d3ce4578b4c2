package conf

import (
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

func confOf(pairs ...string) *Conf {
	c := New()
	for pair := range slices.Chunk(pairs, 2) {
		c.Set(pair[0], pair[1])
	}
	return c
}

func TestDeprecatedNamesAreTheSameProperty(t *testing.T) {
	c := confOf(Reducers, "2", " mapred.reduce.tasks ", "3")
	if got := c.Get(Reducers, "") + c.Get("mapred.reduce.tasks", ""); got != "33" || !slices.Equal(c.Names(), []string{Reducers}) {
		t.Errorf("values %q under names %q", got, c.Names())
	}
	for old, current := range renamed {
		if Current(old) != current || Current(current) != current {
			t.Errorf("%s does not lead to %s", old, current)
		}
	}
}

func TestPinBeatsSetAndUnset(t *testing.T) {
	c := New()
	c.Pin(Reducers, "4")
	c.Set("mapred.reduce.tasks", "1")
	c.Unset(Reducers)
	if got := c.Clone().Get(Reducers, ""); got != "4" {
		t.Errorf("got %q", got)
	}
}

func TestExpand(t *testing.T) {
	t.Setenv("FULL", "full")
	t.Setenv("EMPTY", "")
	c := confOf("a", "1", "b", "${a}2", "x.1", "nested", "self", "${self}x", "ping", "${pong}", "pong", "${ping}", "fs.defaultFS", "hdfs://n")
	for text, want := range map[string]string{
		"${b}/${a}":          "12/1",
		"${x.${a}}":          "nested",
		"${fs.default.name}": "hdfs://n",
		"${a}${none}${a}":    "1${none}${a}",
		"${} ${a b} $a ${a":  "${} ${a b} $a ${a",
		"${self}":            "${self}",
		"${ping}":            "${ping}",
		"${env.FULL:-d} ${env.EMPTY:-d} <${env.EMPTY-d}> ${env.NO_SUCH-d-e} ${env.NO_SUCH}": "full d <> d-e ${env.NO_SUCH}",
	} {
		if got := c.Expand(text); got != want {
			t.Errorf("Expand(%q) = %q, want %q", text, got, want)
		}
	}
	if raw, _ := c.Raw("b"); raw != "${a}2" || c.Get("b", "") != "12" {
		t.Errorf("raw %q, expanded %q", raw, c.Get("b", ""))
	}
}

func TestTypedValues(t *testing.T) {
	for text, want := range map[string]int64{" 010 ": 10, "0x10": 16, "-0X10": -16} {
		if got, err := confOf("n", text).Int("n", 0); got != want || err != nil {
			t.Errorf("Int(%q) = %d, %v", text, got, err)
		}
	}
	for text, want := range map[string]int64{"4096": 4096, "128m": 128 << 20, "512Mi": 512 << 20, "1.5GB": 3 << 29, "2 KiB": 2048, "7b": 7} {
		if got, err := confOf("n", text).Size("n", 0); got != want || err != nil {
			t.Errorf("Size(%q) = %d, %v", text, got, err)
		}
	}
	for text, want := range map[string]time.Duration{"90": 90 * time.Second, "1M30s": 90 * time.Second, "2d": 48 * time.Hour} {
		if got, err := ParseDuration(text, time.Second); got != want || err != nil {
			t.Errorf("Duration(%q) = %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "many", "1x", "1.2.3", "99999999999999999999", "8e"} {
		c := confOf("the.name", text)
		_, notInt := c.Int("the.name", 0)
		_, notSize := c.Size("the.name", 0)
		_, notDuration := c.Timeout("the.name", time.Second)
		for _, err := range []error{notInt, notSize, notDuration} {
			if failure.ReasonOf(err) != failure.InvalidJob || !strings.Contains(err.Error(), "the.name") {
				t.Errorf("%q: %v", text, err)
			}
		}
	}
}

func TestPathLists(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		paths := rapid.SliceOf(rapid.StringMatching(`[a,\\{} ]{1,5}`)).Draw(t, "paths")
		if got := SplitPaths(JoinPaths(paths)); !slices.Equal(got, paths) {
			t.Fatalf("got %q", got)
		}
	})
	if got := SplitPathArgument("a,b/{c,{d,e}},,f g"); !slices.Equal(got, []string{"a", "b/{c,{d,e}}", "f g"}) {
		t.Errorf("got %q", got)
	}
}

func TestCredentialsAreScrubbed(t *testing.T) {
	t.Setenv("KEY", "from-the-environment")
	c := confOf("fs.s3a.bucket.b.secret.key", "${env.KEY}", "db.password", "hunter2", "DB_PASSWORD", "hunter2-and-more",
		"hadoop.security.sensitive-config-keys", "\n  ^team\\.pin$\n", "team.pin", "123456",
		"mapreduce.map.output.key.class", "org.Text")
	got := c.Scrubber().Replace("from-the-environment hunter2 hunter2-and-more 123456 org.Text")
	if want := strings.Repeat(Redacted+" ", 4) + "org.Text"; got != want {
		t.Errorf("got %q", got)
	}
	if _, err := c.Int("db.password", 0); strings.Contains(err.Error(), "hunter2") {
		t.Error(err)
	}
}
