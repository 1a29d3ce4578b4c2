package shuffle

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

type sinkFunc func(key, value []byte) error

func (f sinkFunc) Collect(key, value []byte) error { return f(key, value) }

func TestARelayKeepsEveryRecordInOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var want, got []string
		relay := StartRelay(sinkFunc(func(key, value []byte) error {
			got = append(got, fmt.Sprintf("%s=%s", key, value))
			return nil
		}), rapid.IntRange(0, 4000).Draw(t, "size"))
		for i, length := range rapid.SliceOf(rapid.IntRange(0, 600)).Draw(t, "lengths") {
			key, value := strings.Repeat("k", length), strings.Repeat(fmt.Sprint(i), i%3)
			want = append(want, key+"="+value)
			if err := relay.Collect([]byte(key), []byte(value)); err != nil {
				t.Fatal(err)
			}
		}
		if err := relay.Close(); err != nil || !slices.Equal(got, want) {
			t.Fatalf("got %q and %v, want %q", got, err, want)
		}
	})
}

func TestARelayReportsHowItsSinkFailed(t *testing.T) {
	for want, fail := range map[string]func() error{
		"disk full":        func() error { return errors.New("disk full") },
		"panic: bad total": func() error { panic("bad total") },
		"goroutine exited": func() error { runtime.Goexit(); return nil },
	} {
		// The failure may come back from a later record, and always does from Close.
		for _, records := range []int{1, 10_000} {
			relay := StartRelay(sinkFunc(func(_, _ []byte) error { return fail() }), 1000)
			var early error
			for range records {
				early = relay.Collect([]byte("key"), nil)
			}
			if err := relay.Close(); err == nil || !strings.Contains(err.Error(), want) || early != nil && !errors.Is(early, err) {
				t.Errorf("after %d records: got %v and then %v, want %q", records, early, err, want)
			}
		}
	}
}
