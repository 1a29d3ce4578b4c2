package standby

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage/router"
)

type properties = map[string]string

func newAttempt(t *testing.T, given properties) *attempt.Attempt {
	t.Helper()
	c := conf.New()
	settings.PathMapping{From: "hdfs://prod/", To: "file:///copy"}.AddStandbyTo(c)
	for name, value := range given {
		c.Pin(name, value)
	}
	a, err := attempt.New(c, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// The work takes ten minutes, and HDFS gets the default of one. test/hadoop/yarn has a real NameNode.
func TestChoice(t *testing.T) {
	const sec, ever = time.Second, 1000 * time.Hour
	inPod := properties{settings.ResourceIDProperty: "uid"}
	for name, test := range map[string]struct {
		properties       properties
		downFrom, downTo time.Duration
		publishes        bool
		// want says where and when the work began, and how and when the attempt ended.
		want string
	}{
		"HDFS is up":                {want: "HDFS at 0s, success at 10m0s"},
		"back just in time":         {downTo: 59 * sec, want: "HDFS at 59s, success at 10m59s"},
		"down, in a shell":          {downTo: 70 * sec, want: "copy at 1m0s, success at 11m0s"},
		"down, in a pod":            {properties: inPod, downTo: ever, want: "StandbyChosen at 1m0s"},
		"chosen earlier, and back":  {properties: properties{settings.StandbyCauseProperty: "it was down"}, want: "copy at 0s, success at 10m0s"},
		"an earlier pod published":  {properties: properties{settings.StandbyBarredProperty: "true"}, downTo: ever, want: "HDFS at 0s, success at 10m0s"},
		"a restart in mid-run":      {downFrom: 15 * sec, downTo: 70 * sec, want: "HDFS at 0s, success at 10m0s"},
		"lost in mid-run":           {downFrom: 15 * sec, downTo: ever, want: "HDFS at 0s, StandbyChosen at 1m20s"},
		"lost after publishing":     {downFrom: 15 * sec, downTo: ever, publishes: true, want: "HDFS at 0s, success at 10m0s"},
		"lost, and not to be rerun": {properties: properties{"lifeboat.retry.policy": "BeforeStart"}, downFrom: 15 * sec, downTo: ever, want: "HDFS at 0s, success at 10m0s"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				a, began, got := newAttempt(t, test.properties), time.Now(), ""
				mappings, err := router.StandbyMappings(a.Settings)
				if err != nil {
					t.Fatal(err)
				}
				check := func(context.Context) error {
					if now := time.Since(began); test.downFrom <= now && now < test.downTo {
						return failure.New(failure.HDFSUnavailable, "refused")
					}
					return nil
				}
				work := func(ctx context.Context, a *attempt.Attempt) error {
					got = fmt.Sprintf("%s at %s, ", []string{"HDFS", "copy"}[len(a.PathMappings)], time.Since(began))
					a.Update(func(r *report.Report) { r.WorkBegun, r.MayHavePublished = true, test.publishes })
					sleep(ctx, 10*time.Minute)
					return context.Cause(ctx)
				}
				ending := "success"
				if err := (&chooser{a, mappings, check, work}).run(t.Context()); err != nil {
					ending = string(failure.ReasonOf(err))
				}
				if got += fmt.Sprintf("%s at %s", ending, time.Since(began)); got != test.want {
					t.Errorf("got %s, want %s", got, test.want)
				}
				final, switched := a.Snapshot(), strings.Contains(got, "copy") || strings.Contains(got, "Standby")
				if (final.Standby != "") != switched || final.Waiting != nil {
					t.Errorf("the report says %+v", final)
				}
			})
		})
	}
}

func TestMistakesShowOnAGoodDay(t *testing.T) {
	from, to := settings.StandbyMappingProperties(0)
	for says, given := range map[string]properties{
		"is not on HDFS":     {from: "s3a://bucket/"},
		"is itself mapped":   {to: "hdfs://prod/copy"},
		"placement to Auto":  {"lifeboat.placement": "YARN"},
		"/copy leads into f": {"lifeboat.path.mapping.0.from": "file:///copy", "lifeboat.path.mapping.0.to": "file:///other"},
	} {
		ended, end := context.WithCancel(t.Context())
		end() // So no NameNode is called, even if a mistake gets through.
		err := Run(ended, newAttempt(t, given), nil)
		if failure.ReasonOf(err) != failure.InvalidJob || !strings.Contains(err.Error(), says) {
			t.Errorf("%v: got %v, want %q", given, err, says)
		}
	}
}

func TestPathMappingBeatsStandbyMapping(t *testing.T) {
	a := newAttempt(t, properties{"lifeboat.path.mapping.0.from": "hdfs://prod", "lifeboat.path.mapping.0.to": "file:///cure"})
	if mappings, err := router.StandbyMappings(a.Settings); err != nil || len(mappings) > 0 {
		t.Errorf("got %v, %v", mappings, err)
	}
}
