package schedule

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// oddZones change their clocks at 02:00, at midnight, just before it, by half an hour and by two hours.
var oddZones = []string{
	"UTC", "Europe/Berlin", "America/New_York", "America/Santiago", "America/Havana", "America/Nuuk",
	"Australia/Lord_Howe", "Antarctica/Troll", "Asia/Kathmandu", "Africa/Cairo",
}

func timetable(t rapid.TB, expression, zone string) *Timetable {
	t.Helper()
	table, err := ParseTimetable(expression, zone)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func moment(t rapid.TB, text string) time.Time {
	t.Helper()
	at, err := time.Parse(time.RFC3339, text)
	if err != nil {
		t.Fatal(err)
	}
	return at
}

func TestNextTimes(t *testing.T) {
	for _, c := range []struct{ name, expression, zone, after, want string }{
		{"a skipped time runs at the jump", "30 2 * * *", "Europe/Berlin", "2026-03-28T12:00:00Z", "03-29 03:00+02, 03-30 02:30+02"},
		{"a repeated time runs once", "30 2 * * *", "Europe/Berlin", "2026-10-24T12:00:00Z", "10-25 02:30+02, 10-26 02:30+01"},
		{"not again from within the second pass", "30 2 * * *", "Europe/Berlin", "2026-10-25T01:10:00Z", "10-26 02:30+01"},
		{"an hourly job runs in both passes", "@hourly", "Europe/Berlin", "2026-10-24T23:30:00Z", "10-25 02:00+02, 10-25 02:00+01, 10-25 03:00+01"},
		{"a jump at the end of a day keeps the date", "30 23 * * *", "America/Nuuk", "2026-03-28T12:00:00Z", "03-28 22:59-02, 03-29 23:30-01"},
		{"a day that never was has no run", "0 12 * * *", "Pacific/Apia", "2011-12-29T12:00:00Z", "12-29 12:00-10, 12-31 12:00+14"},
		{"either day field may match", "0 0 13 * FRI", "", "2026-01-08T12:00:00Z", "01-09 00:00+00, 01-13 00:00+00, 01-16 00:00+00"},
		{"7 is Sunday too", " 0  0 * * 7\n", "", "2026-01-01T00:00:00Z", "01-04 00:00+00"},
		{"the last day of a month", "0 0 L * *", "", "2028-02-01T00:00:00Z", "02-29 00:00+00, 03-31 00:00+00"},
		{"the second Monday", "0 0 * * mon#2", "", "2026-01-01T00:00:00Z", "01-12 00:00+00, 02-09 00:00+00"},
		{"a leap day eight years on", "0 0 29 2 *", "", "2096-03-01T00:00:00Z", "02-29 00:00+00"},
	} {
		table, at := timetable(t, c.expression, c.zone), moment(t, c.after)
		var got []string
		for range strings.SplitSeq(c.want, ", ") {
			at = table.Next(at)
			got = append(got, at.Format("01-02 15:04-07"))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestBadTimetablesAreNamed(t *testing.T) {
	for _, c := range [][3]string{
		{"0 25 * * *", "", "above maximum"}, {"0 2 * *", "", "5 fields"}, {"0 0 30 2 *", "", "no date matches"},
		{"@every 1h", "", "five fields"}, {"TZ=UTC 0 2 * * *", "", "timeZone"}, {"", "", "empty"}, {"@daily", "Europe/Berln", "Europe/Berln"},
	} {
		if _, err := ParseTimetable(c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q in %q: got %v, want %q", c[0], c[1], err, c[2])
		}
	}
}

func TestADailyJobRunsOnceOnEveryDate(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		hour, minute := rapid.SampledFrom([]int{0, 1, 2, 3, 12, 23}).Draw(t, "hour"), rapid.IntRange(0, 59).Draw(t, "minute")
		table := timetable(t, fmt.Sprintf("%d %d * * *", minute, hour), rapid.SampledFrom(oddZones).Draw(t, "zone"))
		date := time.Date(rapid.IntRange(2024, 2045).Draw(t, "year"), 1, 10, 0, 0, 0, 0, time.UTC)
		at := time.Date(date.Year(), 1, 10, 0, 0, -1, 0, table.zone)
		for range 365 {
			before := at
			if at = table.Next(before); !sameDay(at, date) {
				t.Fatalf("after %v comes %v, want a time on %v", before, at, date)
			}
			if latest := table.Latest(before.AddDate(-30, 0, 0), at.Add(-time.Second)); before.Second() == 0 && !latest.Equal(before) {
				t.Fatalf("the latest time before %v is %v, want %v", at, latest, before)
			}
			date = date.AddDate(0, 0, 1)
		}
	})
}

func TestAnHourlyJobRunsWheneverTheClockMatches(t *testing.T) {
	for _, zone := range oddZones[1:] {
		for _, days := range []string{"SAT", "SUN", "FRI"} {
			table := timetable(t, "15,45 * * * "+days, zone)
			from := time.Date(2026, 1, 1, 0, 0, 0, 0, table.zone)
			to := from.AddDate(1, 0, 0)
			var want []time.Time
			for at := from; at.Before(to); at = at.Add(15 * time.Minute) {
				if at.Minute()%30 == 15 && strings.EqualFold(days, at.Format("Mon")) {
					want = append(want, at)
				}
			}
			if got := slices.Collect(table.Between(from, to)); !slices.EqualFunc(got, want, time.Time.Equal) {
				t.Errorf("%s on %s: %d times differ from the %d at which the clock matches", zone, days, len(got), len(want))
			}
		}
	}
}

func TestTimesAsPeopleTypeThem(t *testing.T) {
	table, now := timetable(t, "0 2 * * MON-FRI", "Europe/Berlin"), moment(t, "2026-12-24T10:11:12Z")
	for text, want := range map[string]string{
		"": "12-24 10:11", "2026-12-24": "12-24 01:00", "2026-12-24 05:00": "12-24 04:00", "2026-12-24t05:00z": "12-24 05:00",
		"2026-07-01T05:00:30": "07-01 03:00", "2026-12-24T05:00:30-03:00": "12-24 08:00",
		"2026-12-26": "add a time of day", "yesterday": "is not a time", "2026-02-30": "is not a time",
	} {
		at, err := table.At(text, now)
		if got := fmt.Sprint(at.UTC().Format("01-02 15:04"), err); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
	if _, err := timetable(t, "@hourly", "").At("2026-12-24", now); err == nil || !strings.Contains(err.Error(), "24 times") {
		t.Errorf("a date with many times gave %v", err)
	}
	if times, err := table.Range("2026-12-21", "2026-12-28", 6); len(times) != 6 {
		t.Errorf("a range includes both of its days, but got %v, %v", times, err)
	}
	for _, bad := range [][2]string{{"1970-01-01", "2026-12-28"}, {"2026-12-28", "2026-12-21"}} {
		if times, err := table.Range(bad[0], bad[1], 6); err == nil {
			t.Errorf("%v gave %v", bad, times)
		}
	}
}
