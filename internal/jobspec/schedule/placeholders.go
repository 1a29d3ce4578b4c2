package schedule

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/lestrrat-go/strftime"
)

var (
	// placeholder also finds the escape, and a placeholder that is never closed.
	placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`@@\{|@\{[^}]*\}?`) })
	// offsetWord finds whatever was meant as an offset, so that a wrong one is not taken for text.
	offsetWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:[-+] *\d[^ ]* *|\d+[A-Za-z]+ +)`) })
	offset     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([-+]?\d{1,5})([mhdwM]) +$`) })
)

// expandAll replaces the placeholders in each string of a decoded JSON value.
func expandAll(path string, value any, at time.Time) (_ any, err error) {
	switch typed := value.(type) {
	case string:
		if value, err = expand(typed, at); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	case []any:
		for i := range typed {
			if typed[i], err = expandAll(fmt.Sprintf("%s[%d]", path, i), typed[i], at); err != nil {
				return nil, err
			}
		}
	case map[string]any:
		// In order, so that the error in a schedule's status stays the same.
		for _, key := range slices.Sorted(maps.Keys(typed)) {
			if strings.Contains(key, "@{") {
				return nil, fmt.Errorf("%s: the name %q holds a placeholder, which only a value may", path, key)
			}
			if typed[key], err = expandAll(path+"."+key, typed[key], at); err != nil {
				return nil, err
			}
		}
	}
	return value, nil
}

// expand replaces each @{OFFSET FORMAT} in text by at, and each @@{ by @{.
func expand(text string, at time.Time) (_ string, problem error) {
	return placeholder().ReplaceAllStringFunc(text, func(match string) string {
		if match == "@@{" {
			return "@{"
		}
		value, err := evaluate(match, at)
		if err != nil {
			problem = cmp.Or(problem, fmt.Errorf("placeholder %.60q: %w", match, err))
		}
		return value
	}), problem
}

func evaluate(placeholder string, at time.Time) (string, error) {
	inside, closed := strings.CutSuffix(strings.TrimPrefix(placeholder, "@{"), "}")
	if !closed || !strings.Contains(inside, "%") {
		return "", errors.New("it needs a format and a closing brace, as in @{-1d %F}; write @@{ for a plain @{")
	}
	inside = strings.TrimSpace(inside)
	word := offsetWord().FindString(inside)
	if word != "" {
		parts := offset().FindStringSubmatch(word)
		if parts == nil {
			return "", errors.New("an offset is a number, one of m, h, d, w and M, and then a space, as in @{-1d %F}")
		}
		n, _ := strconv.Atoi(parts[1]) // It has five digits at most.
		at = shift(at, n, parts[2])
	}
	return strftime.Format(inside[len(word):], at, strftime.WithUnixSeconds('s'))
}

// shift moves t by n units. Minutes and hours are elapsed time. The other units
// are the calendar's, and keep the time of day.
func shift(t time.Time, n int, unit string) time.Time {
	wall := wallClock(t)
	switch unit {
	case "m":
		return t.Add(time.Duration(n) * time.Minute)
	case "h":
		return t.Add(time.Duration(n) * time.Hour)
	case "d":
		wall = wall.AddDate(0, 0, n)
	case "w":
		wall = wall.AddDate(0, 0, 7*n)
	case "M":
		// A month before March 31 is the last day of February, where AddDate would overflow into March.
		moved := wall.AddDate(0, n, 0)
		if moved.Day() != wall.Day() {
			moved = moved.AddDate(0, 0, -moved.Day())
		}
		wall = moved
	}
	in := func(zone *time.Location) time.Time {
		return time.Date(wall.Year(), wall.Month(), wall.Day(), wall.Hour(), wall.Minute(), wall.Second(), 0, zone)
	}
	if moved := in(t.Location()); wallClock(moved).Equal(wall) {
		return moved
	}
	// The clocks skipped that time of day, and time.Date may have changed the date.
	return in(time.FixedZone(t.Zone()))
}
