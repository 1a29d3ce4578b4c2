package waitfor

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/local"
)

func newAttempt(t *testing.T) *attempt.Attempt {
	a, err := attempt.New(conf.New(), slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestEveryPatternMustMatch(t *testing.T) {
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		a, done := newAttempt(t), make(chan error, 1)
		go func() { done <- Paths(t.Context(), a, []string{dir + "/a b", dir + "/part-*"}, time.Hour) }()
		for _, step := range [][2]string{{"/a b, file:", "a b"}, {"for file:" + dir + "/part-*.", "part-1"}} {
			time.Sleep(time.Minute)
			synctest.Wait()
			if waiting := a.Snapshot().Waiting; len(done) > 0 || !strings.Contains(waiting.Message, step[0]) {
				t.Fatalf("before %s exists, the wait is for %v", step[1], waiting)
			}
			if err := os.WriteFile(filepath.Join(dir, step[1]), nil, 0o666); err != nil {
				t.Fatal(err)
			}
		}
		began := time.Now()
		if err := <-done; err != nil || time.Since(began) > longestPause {
			t.Errorf("got %v after %s", err, time.Since(began))
		}
	})
}

type troubledStore struct {
	local.Store
	trouble func(context.Context) error
}

func (s troubledStore) Stat(ctx context.Context, path storage.Path) (storage.Info, error) {
	if err := s.trouble(ctx); err != nil {
		return storage.Info{}, err
	}
	return s.Store.Stat(ctx, path)
}

func TestHowAWaitEnds(t *testing.T) {
	dir := t.TempDir()
	failsFor := func(d time.Duration, reason failure.Reason) func(context.Context, time.Duration) error {
		return func(_ context.Context, waited time.Duration) error {
			if waited < d {
				return failure.New(reason, "the store's words")
			}
			return nil
		}
	}
	hangs := func(ctx context.Context, _ time.Duration) error { <-ctx.Done(); return ctx.Err() }
	for name, c := range map[string]struct {
		path    string
		trouble func(ctx context.Context, waited time.Duration) error
		want    failure.Reason
		words   string
		within  time.Duration
	}{
		"missing":        {"/absent", failsFor(0, ""), failure.WaitTimedOut, "/absent did not appear", time.Hour},
		"a short outage": {"", failsFor(time.Minute, failure.HDFSUnavailable), "", "", 2 * time.Minute},
		"a long outage":  {"", failsFor(9*time.Hour, failure.HDFSSafeMode), failure.WaitTimedOut, "the store's words", time.Hour},
		"no answer":      {"", hangs, failure.WaitTimedOut, "did not answer", time.Hour + lastLook},
		"forbidden":      {"", failsFor(time.Minute, failure.Forbidden), failure.Forbidden, dir, 0},
		"another store":  {"", failsFor(time.Minute, failure.NeedsJava), failure.Unsupported, "only paths on", 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			began := time.Now()
			store := troubledStore{trouble: func(ctx context.Context) error { return c.trouble(ctx, time.Since(began)) }}
			err := poll(t.Context(), newAttempt(t), store, []storage.Path{local.Path(dir + c.path)}, time.Hour)
			if (err == nil) != (c.want == "") || err != nil && failure.ReasonOf(err) != c.want ||
				!strings.Contains(fmt.Sprint(err), c.words) || time.Since(began) > c.within {
				t.Errorf("%s: got %s: %v, after %s", name, failure.ReasonOf(err), err, time.Since(began))
			}
		})
	}
}
