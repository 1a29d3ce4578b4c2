package placement

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

// These tests put faults at exact times, on testing/synctest's clock. What a real
// YARN does at each fault is checked in test/hadoop/yarn.

type fault int

const (
	none fault = iota
	refusing
	silent
	nodeless
	loginRefused
	// amnesiac is a ResourceManager that restarted without recovery.
	amnesiac
	// hdfsDown leaves YARN itself well.
	hdfsDown
)

const never = 1000 * time.Hour

// A spell is a fault that lasts from one time to another.
type spell struct {
	fault    fault
	from, to time.Duration
}

// A script says how a faultyYARN behaves. With none, a job takes 100 seconds.
type script struct {
	spells []spell
	// An application is queued, then starts its master, and then runs.
	queued, starting, runs time.Duration
	// end, when set, is how the application ends.
	end *application
	// submitErrs are returned by the first submissions, and lostReply by one
	// that went through.
	submitErrs []error
	lostReply  error
	// hiddenMaster is a master that this process cannot reach.
	hiddenMaster bool
	others       []application
	namedAs      string
}

type faultyYARN struct {
	script
	began time.Time

	mu          sync.Mutex
	submittedAt time.Time
	tags        []string
	killedAt    time.Time
	// events lists, in order, what had an effect.
	events []string
}

func (y *faultyYARN) log(format string, args ...any) {
	y.mu.Lock()
	defer y.mu.Unlock()
	y.events = append(y.events, fmt.Sprintf(format, args...))
}

func (y *faultyYARN) fault() fault {
	now := time.Since(y.began)
	for _, s := range y.spells {
		if s.from <= now && now < s.to {
			return s.fault
		}
	}
	return none
}

func (y *faultyYARN) reach(ctx context.Context) error {
	switch y.fault() {
	case refusing:
		return failure.New(failure.YARNUnavailable, "Connection refused")
	case loginRefused:
		return failure.New(failure.LoginRefused, "the login was refused")
	case silent:
		if !sleep(ctx, 15*time.Second) {
			return ctx.Err()
		}
		return failure.New(failure.YARNUnavailable, "timed out")
	}
	return ctx.Err()
}

func (y *faultyYARN) application() *application {
	y.mu.Lock()
	defer y.mu.Unlock()
	if y.submittedAt.IsZero() || y.fault() == amnesiac {
		return nil
	}
	age := time.Since(y.submittedAt)
	app := application{State: "FINISHED", Verdict: "SUCCEEDED", Launched: true}
	switch {
	case !y.killedAt.IsZero():
		app = application{State: "KILLED", Verdict: "KILLED", Launched: y.killedAt.Sub(y.submittedAt) >= y.queued}
	case age < y.queued+y.starting:
		app = application{State: "ACCEPTED", Verdict: "UNDEFINED", Launched: age >= y.queued}
	case age < y.queued+y.starting+y.runs:
		app = application{State: "RUNNING", Verdict: "UNDEFINED", Launched: true}
	case y.end != nil:
		app = *y.end
	}
	app.ID, app.Queue, app.TrackingURL, app.Tags = "app", "default", "http://rm/app", y.tags
	return &app
}

func (y *faultyYARN) address(context.Context) (string, error) {
	return cmp.Or(y.namedAs, "rm:8032"), nil
}

func (y *faultyYARN) look(ctx context.Context, _ string) (view, error) {
	if err := y.reach(ctx); err != nil {
		return view{}, err
	}
	if y.fault() == nodeless {
		return view{Application: y.application()}, nil
	}
	return view{LiveNodes: 1, Application: y.application()}, nil
}

func (y *faultyYARN) submit(_ context.Context, output string, tags []string) error {
	if len(y.submitErrs) > 0 {
		err := y.submitErrs[0]
		y.submitErrs = y.submitErrs[1:]
		return err
	}
	y.log("submit %s", output)
	y.mu.Lock()
	defer y.mu.Unlock()
	y.submittedAt, y.killedAt, y.tags = time.Now(), time.Time{}, tags
	return y.lostReply
}

func (y *faultyYARN) adopt(_ context.Context, id string) error {
	y.log("adopt %s", id)
	return nil
}

func (y *faultyYARN) checkHDFS(context.Context) error {
	if y.fault() == hdfsDown {
		return failure.New(failure.HDFSUnavailable, "nn:8020 refused")
	}
	return nil
}

func (y *faultyYARN) progress(ctx context.Context) (tasks, error) {
	if y.hiddenMaster {
		<-ctx.Done()
		return tasks{}, ctx.Err()
	}
	if app := y.application(); app == nil || !app.ended() {
		return tasks{}, nil
	}
	return tasks{Complete: true, Failure: "Error: no such column\n\tat Mapper.map(Mapper.java:1)"}, nil
}

func (y *faultyYARN) countersLost(context.Context) error {
	y.log("counters lost")
	return nil
}

func (y *faultyYARN) detach(context.Context) error { return nil }

func (y *faultyYARN) discard(context.Context) error {
	y.log("discard")
	return nil
}

func (y *faultyYARN) list(ctx context.Context, tag string) ([]application, error) {
	if err := y.reach(ctx); err != nil {
		return nil, err
	}
	all := slices.Clone(y.others)
	if app := y.application(); app != nil && !app.ended() {
		all = append(all, *app)
	}
	return slices.DeleteFunc(all, func(app application) bool { return !slices.Contains(app.Tags, tag) }), nil
}

func (y *faultyYARN) kill(_ context.Context, id string) error {
	y.log("kill %s", id)
	y.others = slices.DeleteFunc(y.others, func(app application) bool { return app.ID == id })
	if id == "app" {
		y.mu.Lock()
		defer y.mu.Unlock()
		y.killedAt = time.Now()
	}
	return nil
}

// A rig places jobs whose local runs take a minute.
type rig struct {
	placer             *placer
	attempt            *attempt.Attempt
	yarn               *faultyYARN
	fenced, oneAtATime bool
	custody            custody
	notice             notice
	// localAt is when the latest local run began.
	localAt time.Duration
}

func newRig(t *testing.T, s script, properties map[string]string) *rig {
	t.Helper()
	c := conf.New()
	c.Set("lifeboat.placement", settings.Auto)
	for name, value := range properties {
		c.Set(name, value)
	}
	a, err := attempt.New(c, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	if s.runs == 0 && s.end == nil {
		s.runs = 100 * time.Second
	}
	r := &rig{attempt: a, yarn: &faultyYARN{script: s, began: time.Now()}, fenced: true}
	if r.placer, err = newPlacer(a.Settings, func(error) { r.yarn.log("stop") }); err != nil {
		t.Fatal(err)
	}
	return r
}

func (r *rig) place(ctx context.Context) error {
	entry := r.attempt.Monitor.StartJob("job", report.JavaRunner)
	return r.placer.place(attempt.With(ctx, r.attempt), &job{
		id: entry.Index() + 1, output: "/out", inputBytes: 5000, fenced: r.fenced, oneAtATime: r.oneAtATime, report: entry, yarn: r.yarn,
		custody: r.custody, notice: r.notice, checkHDFS: r.yarn.checkHDFS, onHDFS: true,
		stage: func(_ context.Context, run func(string) error) error {
			if err := run("staging"); err != nil {
				r.yarn.log("abort")
				return err
			}
			r.yarn.log("publish")
			return nil
		},
		unstage: func() { r.yarn.log("unstage") },
		runLocally: func(context.Context) error {
			r.localAt = time.Since(r.yarn.began)
			time.Sleep(time.Millisecond) // Lets a sweep that needs no wait come first.
			r.yarn.log("local")
			time.Sleep(time.Minute)
			return nil
		},
	})
}
