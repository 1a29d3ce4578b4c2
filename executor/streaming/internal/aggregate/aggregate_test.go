package aggregate

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
)

func roomOf(t *testing.T, bytes int) *Room {
	dir := t.TempDir()
	return &Room{Bytes: bytes, Dir: func() (string, error) { return dir, nil }, Progress: func() error { return nil }}
}

func gather(t *testing.T, name string, values []string) Function {
	t.Helper()
	f, err := New(name, roomOf(t, 1<<20))
	if err != nil {
		t.Fatal(err)
	}
	for _, value := range values {
		if err := f.Add([]byte(value)); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
	}
	return f
}

func TestResultIsTheSameWithACombiner(t *testing.T) {
	for _, c := range []struct {
		name   string
		values []string
		want   string
	}{
		{"LongValueSum", []string{"1", "+2", "-7"}, "-4"},
		{"longvaluemax", []string{"-3", "-10", "-4"}, "-3"},
		{"LongValueMin", []string{"3", "10", "4"}, "3"},
		{"DoubleValueSum", []string{" 1e7 ", "0.5f", "2"}, "1.00000025E7"},
		{"StringValueMax", []string{"😀", "\ufffd", "a"}, "\ufffd"},
		{"StringValueMin", []string{"b", "", "a"}, ""},
		{"UniqValueCount", []string{"a", "b", "a"}, "2"},
		{"ValueHistogram", []string{"a", "b\t4", "a"}, "2\t2\t4\t4\t3.0\t1.0"},
	} {
		combined := slices.Concat(gather(t, c.name, c.values[:2]).Partial(), c.values[2:])
		for _, values := range [][]string{c.values, combined} {
			if got, err := gather(t, c.name, values).Result(); got != c.want || err != nil {
				t.Errorf("%s of %q = %q, want %q", c.name, values, got, c.want)
			}
		}
	}
}

func TestRefusesWhatJavaRefuses(t *testing.T) {
	for name, values := range map[string][]string{
		"LongValueSum":   {"", " 1", "1.0", "1_0", "9223372036854775808"},
		"DoubleValueSum": {"", "inf", "nan", "1,5", "f"},
		"ValueHistogram": {"a\tb"},
	} {
		for _, value := range values {
			if gather(t, name, nil).Add([]byte(value)) == nil {
				t.Errorf("%s took %q", name, value)
			}
		}
	}
	if _, err := New("Sum", nil); err == nil {
		t.Error("an unknown function was made")
	}
}

func TestValuesThatDoNotFitInMemoryGiveTheSameResult(t *testing.T) {
	random, values := rand.New(rand.NewPCG(1, 1)), []string{""}
	for range 5000 {
		values = append(values, fmt.Sprintf("item %d\t%d", random.IntN(2000), random.IntN(3)))
	}
	for _, name := range []string{"UniqValueCount", "ValueHistogram"} {
		want, _ := gather(t, name, values).Result()
		room := roomOf(t, 4<<10)
		f, _ := New(name, room)
		for _, value := range values {
			if err := f.Add([]byte(value)); err != nil {
				t.Fatal(err)
			}
		}
		dir, _ := room.Dir()
		if files, _ := os.ReadDir(dir); len(files) == 0 {
			t.Errorf("%s kept everything in memory", name)
		}
		if got, err := f.Result(); got != want || err != nil {
			t.Errorf("%s = %q, %v; want %q", name, got, err, want)
		}
		f.Close()
		if files, _ := os.ReadDir(dir); len(files) > 0 {
			t.Errorf("%s left %d files", name, len(files))
		}
	}
}
