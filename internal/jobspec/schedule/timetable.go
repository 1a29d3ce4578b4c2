package schedule

import (
	"errors"
	"fmt"
	"iter"
	"strings"
	"time"
	_ "time/tzdata" // The operator's image need not hold the zones.

	cron "github.com/netresearch/go-cron"
)

const day = 24 * time.Hour

// A Timetable is a cron expression in a time zone.
//
// An expression that matches every hour follows elapsed time, so it runs in both
// passes of an hour that daylight saving repeats. Any other follows the wall
// clock: a repeated time runs at its first pass, and a skipped time runs when the
// clocks jump. Left to itself the cron library yields a repeated time twice, and
// can lose a day that has no midnight. So it is only asked about wall-clock
// readings, which are held as times in UTC.
type Timetable struct {
	cron      cron.Schedule
	zone      *time.Location
	everyHour bool
}

// ParseTimetable reads an expression of five fields, or a name such as @daily.
func ParseTimetable(expression, zoneName string) (*Timetable, error) {
	zone, err := time.LoadLocation(zoneName)
	if err != nil {
		return nil, fmt.Errorf("timeZone: %w", err)
	}
	// With DowOrDom either of the two day fields may match, as in a crontab.
	// Leap days can be eight years apart.
	parsed, err := cron.MustNewParser(cron.Minute | cron.Hour | cron.Dom | cron.Month | cron.Dow | cron.Descriptor |
		cron.DowOrDom | cron.DomL | cron.DowNth).WithMaxSearchYears(9).Parse(strings.TrimSpace(expression))
	fields, ok := parsed.(*cron.SpecSchedule)
	switch {
	case err != nil:
	case !ok || strings.Contains(expression, "="):
		err = errors.New("give five fields, and put the zone in timeZone")
	case fields.Next(time.Unix(0, 0).UTC()).IsZero():
		err = errors.New("no date matches it")
	}
	if err != nil {
		return nil, fmt.Errorf("schedule %q: %w", expression, err)
	}
	const allHours = 1<<24 - 1
	return &Timetable{cron: fields, zone: zone, everyHour: fields.Hour&allHours == allHours}, nil
}

// Next returns the first time that is later than after, in the timetable's zone.
// It returns the zero time if there is none within nine years.
func (t *Timetable) Next(after time.Time) time.Time {
	if t.everyHour {
		return t.nextByElapsedTime(after)
	}
	for wall := t.cron.Next(wallClock(after.In(t.zone))); !wall.IsZero(); wall = t.cron.Next(wall) {
		if next := t.instant(wall); next.After(after) && sameDay(next, wall) {
			return next
		}
	}
	return time.Time{}
}

// nextByElapsedTime returns the next instant at which the wall clock matches. It
// looks at most a day ahead at once, so that it notices each change of the clocks.
func (t *Timetable) nextByElapsedTime(after time.Time) time.Time {
	for from := after.Truncate(time.Second).Add(time.Second).In(t.zone); ; {
		wall := wallClock(from)
		match := t.cron.Next(wall.Add(-time.Second))
		if match.IsZero() {
			return match
		}
		wait := min(match.Sub(wall), day)
		switch from = from.Add(wait); {
		case !wallClock(from).Equal(wall.Add(wait)):
			from, _ = from.ZoneBounds()
		case wallClock(from).Equal(match):
			return from
		}
	}
}

// Between yields the times that are later than after and no later than through.
func (t *Timetable) Between(after, through time.Time) iter.Seq[time.Time] {
	return func(yield func(time.Time) bool) {
		for at := t.Next(after); !at.IsZero() && !at.After(through) && yield(at); {
			at = t.Next(at)
		}
	}
}

// Latest returns the last time that Between yields, or the zero time. It looks
// back over ever longer spans, so a gap of decades costs little.
func (t *Timetable) Latest(after, through time.Time) (latest time.Time) {
	for from, seconds := through, int64(60); latest.IsZero() && from.After(after); seconds *= 2 {
		if from = time.Unix(through.Unix()-seconds, 0); from.Before(after) {
			from = after
		}
		for at := range t.Between(from, through) {
			latest = at
		}
	}
	return latest
}

// instant returns when the zone's clocks first show wall. If they jump over it,
// that is the time of the jump, or the minute before if the jump ends wall's day.
// A job's paths then still get the right date.
func (t *Timetable) instant(wall time.Time) time.Time {
	// The offsets of the days before and after are the only ones that can apply.
	byOffsetAt := func(near time.Time) time.Time {
		_, offset := near.In(t.zone).Zone()
		return wall.Add(-time.Duration(offset) * time.Second).In(t.zone)
	}
	byEarlier, byLater := byOffsetAt(wall.Add(-day)), byOffsetAt(wall.Add(day))
	for _, at := range []time.Time{byEarlier, byLater} {
		if wallClock(at).Equal(wall) {
			return at
		}
	}
	jump, _ := byEarlier.ZoneBounds()
	if before := jump.Add(-time.Minute); !sameDay(jump, wall) && sameDay(before, wall) {
		return before
	}
	return jump
}

// wallClock returns what a clock in t's zone shows, as a time in UTC.
func wallClock(t time.Time) time.Time {
	_, offset := t.Zone()
	return t.UTC().Add(time.Duration(offset) * time.Second)
}

func sameDay(a, b time.Time) bool { return a.Year() == b.Year() && a.YearDay() == b.YearDay() }
