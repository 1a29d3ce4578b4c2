package placement

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

// A sharedToken is the staging that attempts pass between them. The real one's
// races are checked in package commit.
type sharedToken struct {
	holder int
	offer  string
}

type tokenCustody struct {
	*sharedToken
	attempt int
	digest  string
}

func (c tokenCustody) Digest(context.Context) (string, error) { return c.digest, nil }

func (c tokenCustody) Adopt(_ context.Context, accept func(string) (bool, error)) (ok bool, err error) {
	if c.offer != "" {
		ok, err = accept(c.offer)
	}
	c.holder = c.attempt
	return ok, err
}

func (c tokenCustody) Offer(_ context.Context, offer string) error {
	if c.holder != c.attempt {
		return failure.New(failure.Fenced, "taken over")
	}
	c.offer = offer
	return nil
}

func (c tokenCustody) Withdraw(ctx context.Context) error { return c.Offer(ctx, "") }

func (tokenCustody) Bequeath() {}

func TestSuccessor(t *testing.T) {
	const adopted, redone = "submit staging, abort, adopt app, publish", "submit staging, abort, kill app, submit staging, publish"
	handedOn := fmt.Errorf("stopped, and %w", attempt.ErrSuccessorFollows)
	for name, test := range map[string]struct {
		script script
		// The first attempt is stopped with this cause after ten seconds. The second starts gap later.
		cause        error
		gap          time.Duration
		digest, want string
	}{
		"adopts a live application":      {cause: handedOn, want: adopted},
		"adopts a queued one":            {script: script{queued: 30 * sec}, cause: handedOn, want: adopted},
		"publishes one that finished":    {cause: handedOn, gap: time.Hour, want: adopted},
		"waits for YARN to come back":    {script: script{spells: []spell{{refusing, 11 * sec, 50 * sec}}}, cause: handedOn, gap: 5 * sec, want: adopted},
		"redoes other work":              {cause: handedOn, digest: "edited", want: redone},
		"finds none after a plain stop":  {cause: errors.New("stopped"), want: "submit staging, kill app, discard, abort, submit staging, publish"},
		"kills the one that it outwaits": {script: script{queued: never}, cause: handedOn, want: "submit staging, abort, adopt app, kill app, discard, abort, local"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				token := &sharedToken{}
				first := newAttempt(t, test.script, tokenCustody{token, 1, ""})
				ctx, cancel := context.WithTimeoutCause(t.Context(), 10*sec+time.Millisecond, test.cause)
				defer cancel()
				if err := first.place(ctx); !errors.Is(err, test.cause) {
					t.Fatalf("the first attempt ended with %v", err)
				}
				time.Sleep(test.gap)
				second := newAttempt(t, script{}, tokenCustody{token, 2, test.digest})
				second.yarn = first.yarn
				if err := second.place(t.Context()); err != nil {
					t.Fatal(err)
				}
				if got := strings.Join(first.yarn.events, ", "); got != test.want {
					t.Errorf("effects: %s\n   want: %s", got, test.want)
				}
				if job := second.attempt.Snapshot().Jobs[0]; job.Adopted != strings.Contains(test.want, "adopt") || job.Adoptable {
					t.Errorf("the report says %+v", job)
				}
			})
		})
	}
}

// A pod on a lost node may live on beside its successor.
func TestLingeringAttemptNeitherKillsNorPublishes(t *testing.T) {
	for _, stopAt := range []time.Duration{30 * sec, never} {
		synctest.Test(t, func(t *testing.T) {
			token := &sharedToken{}
			first, second := newAttempt(t, script{}, tokenCustody{token, 1, ""}), newAttempt(t, script{}, tokenCustody{token, 2, ""})
			second.yarn = first.yarn
			ctx, cancel := context.WithTimeout(t.Context(), stopAt)
			defer cancel()
			ended := make(chan error, 1)
			go func() { ended <- first.place(ctx) }()
			time.Sleep(10*sec + sec/2)
			if err := second.place(t.Context()); err != nil {
				t.Fatal(err)
			}
			err, got := <-ended, strings.Join(first.yarn.events, ", ")
			if failure.ReasonOf(err) != failure.Fenced || got != "submit staging, adopt app, abort, publish" {
				t.Errorf("stopped at %s, it ended with %v; effects: %s", stopAt, err, got)
			}
		})
	}
}

func newAttempt(t *testing.T, s script, c tokenCustody) *rig {
	r := newRig(t, s, map[string]string{settings.RunIDProperty: "run", settings.ResourceIDProperty: "uid", settings.AttemptProperty: fmt.Sprint(c.attempt)})
	r.custody = c
	return r
}

type sharedNotice struct{ stands bool }

func (n *sharedNotice) Post(context.Context) error           { n.stands = true; return nil }
func (n *sharedNotice) Remove(context.Context) error         { n.stands = false; return nil }
func (n *sharedNotice) Stands(context.Context) (bool, error) { return n.stands, nil }

// The first attempt is stopped after 20 seconds, and the second would fall back a minute later.
func TestUnstagedJobOutlastsAnEarlierAttemptsApplication(t *testing.T) {
	for name, test := range map[string]struct {
		down    spell
		want    string
		localAt time.Duration
	}{
		"it could not be killed": {spell{refusing, 10 * sec, time.Hour}, "submit staging, abort, kill app, unstage, local", time.Hour + containerAllowance},
		"it was killed":          {spell{refusing, 21 * sec, never}, "submit staging, kill app, discard, abort, local", 90 * sec},
		"YARN is back in time":   {spell{refusing, 10 * sec, 50 * sec}, "submit staging, abort, kill app, submit staging, publish", 0},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				posted := &sharedNotice{}
				first := newAttempt(t, script{runs: 2 * time.Hour, spells: []spell{test.down}}, tokenCustody{attempt: 1})
				second := newAttempt(t, script{}, tokenCustody{attempt: 2})
				for _, r := range []*rig{first, second} {
					r.yarn, r.custody, r.notice, r.fenced, r.oneAtATime = first.yarn, nil, posted, false, true
				}
				ctx, cancel := context.WithTimeout(t.Context(), 20*sec+sec/2)
				defer cancel()
				_ = first.place(ctx)
				time.Sleep(10*sec - sec/2)
				err := second.place(t.Context())
				if got := strings.Join(first.yarn.events, ", "); err != nil || got != test.want || second.localAt != test.localAt || posted.stands {
					t.Errorf("got %v with the effects %s, local at %s, notice %t", err, got, second.localAt, posted.stands)
				}
			})
		})
	}
}
