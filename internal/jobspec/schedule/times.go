package schedule

import (
	"fmt"
	"strings"
	"time"
)

// At reads the time that a person gave for one run. A date stands for the
// timetable's one time on that day, and no text stands for now.
func (t *Timetable) At(text string, now time.Time) (time.Time, error) {
	if text == "" {
		return now.Truncate(time.Minute), nil
	}
	first, last, err := t.span(text)
	if err != nil || first.Equal(last) {
		return first, err
	}
	times, err := t.Range(text, text, 2*24*60)
	if err != nil {
		return time.Time{}, fmt.Errorf("%w; to run it anyway add a time of day, as in %sT00:00", err, text)
	}
	if len(times) > 1 {
		return time.Time{}, fmt.Errorf("the schedule has %d times on %s; name one, as in %s", len(times), text, times[0].Format(minuteLayout))
	}
	return times[0], nil
}

// Range returns the timetable's times from one date or time through another.
// It fails if there are none, or more than most.
func (t *Timetable) Range(from, to string, most int) (times []time.Time, err error) {
	first, _, err := t.span(from)
	if err != nil {
		return nil, err
	}
	_, last, err := t.span(to)
	if err != nil {
		return nil, err
	}
	for at := range t.Between(first.Add(-time.Second), last) {
		if times = append(times, at); len(times) > most {
			return nil, fmt.Errorf("the schedule has more than %d times from %s to %s; take a shorter range", most, from, to)
		}
	}
	if len(times) == 0 {
		return nil, fmt.Errorf("the schedule has no time from %s to %s", first.Format(time.RFC3339), last.Format(time.RFC3339))
	}
	return times, nil
}

const minuteLayout = "2006-01-02T15:04"

// span returns the first and the last minute of a date or a time. Text that has
// no offset from UTC is read in the timetable's zone.
func (t *Timetable) span(text string) (first, last time.Time, err error) {
	normal := strings.Replace(strings.ToUpper(strings.TrimSpace(text)), " ", "T", 1)
	if date, err := time.Parse(time.DateOnly, normal); err == nil {
		return t.instant(date), t.instant(date.Add(day)).Add(-time.Minute), nil
	}
	for _, layout := range []string{minuteLayout, minuteLayout + ":05"} {
		if at, err := time.Parse(layout+"Z07:00", normal); err == nil {
			at = at.Truncate(time.Minute).In(t.zone)
			return at, at, nil
		}
		if wall, err := time.Parse(layout, normal); err == nil {
			at := t.instant(wall.Truncate(time.Minute))
			return at, at, nil
		}
	}
	return first, last, fmt.Errorf("%q is not a time such as 2026-12-24, 2026-12-24T02:00 or 2026-12-24T01:00Z", text)
}

// Format shows a time in the timetable's zone, in a form that At reads.
func (t *Timetable) Format(at time.Time) string { return at.In(t.zone).Format(minuteLayout + "Z07:00") }
