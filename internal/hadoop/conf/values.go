package conf

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

func parsed[T any](c *Conf, name string, fallback T, kind string, parse func(string) (T, error)) (T, error) {
	text, ok := c.Lookup(name)
	if !ok {
		return fallback, nil
	}
	value, err := parse(strings.TrimSpace(text))
	if err != nil {
		var zero T
		return zero, failure.New(failure.InvalidJob, "%s is %q, which is not %s", name, Redact(name, text), kind)
	}
	return value, nil
}

// Int returns name as a whole number, or fallback when it is not set.
func (c *Conf) Int(name string, fallback int64) (int64, error) {
	return parsed(c, name, fallback, "a whole number", ParseInt)
}

// ParseInt reads a whole number. As in Hadoop, 0x starts a hexadecimal number
// and a leading zero means nothing.
func ParseInt(text string) (int64, error) {
	if strings.HasPrefix(strings.ToLower(strings.TrimPrefix(text, "-")), "0x") {
		return strconv.ParseInt(text, 0, 64)
	}
	return strconv.ParseInt(text, 10, 64)
}

// Size returns name as a number of bytes, or fallback when it is not set.
func (c *Conf) Size(name string, fallback int64) (int64, error) {
	return parsed(c, name, fallback, "a size such as 128m or 2Gi", ParseSize)
}

// Timeout returns name as a time limit, in milliseconds unless it has a unit. To
// Hadoop 0 means for ever, which no wait here may be, so it gives fallback too.
func (c *Conf) Timeout(name string, fallback time.Duration) (time.Duration, error) {
	limit, err := parsed(c, name, 0, "a duration such as 60s", func(text string) (time.Duration, error) {
		return ParseDuration(text, time.Millisecond)
	})
	return cmp.Or(max(limit, 0), fallback), err
}

// Bool returns name as a truth value. As in Hadoop, anything but "true" or
// "false" means fallback.
func (c *Conf) Bool(name string, fallback bool) bool {
	switch strings.ToLower(strings.TrimSpace(c.Get(name, ""))) {
	case "true":
		return true
	case "false":
		return false
	}
	return fallback
}

// Strings returns the items of a comma-separated list, trimmed, without the
// empty ones.
func (c *Conf) Strings(name string) []string {
	var items []string
	for item := range strings.FieldsFuncSeq(c.Get(name, ""), func(r rune) bool { return r == ',' || r == '\n' }) {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// ParseSize reads a number of bytes such as 4096, 128m, 512Mi or 1.5GB. As in
// Hadoop, every unit is a power of 1024.
func ParseSize(text string) (int64, error) {
	lower := strings.ToLower(strings.TrimSpace(text))
	if n, err := ParseInt(lower); err == nil && n >= 0 {
		return n, nil
	}
	unit := strings.TrimLeft(lower, "0123456789.")
	n, err := strconv.ParseFloat(strings.TrimSuffix(lower, unit), 64)
	unit = strings.TrimSuffix(strings.TrimSpace(unit), "b")
	if unit != "" {
		if power := strings.IndexByte("kmgtpe", unit[0]); power >= 0 {
			n, unit = math.Ldexp(n, 10*(power+1)), strings.TrimPrefix(unit[1:], "i")
		}
	}
	if err != nil || unit != "" || n >= math.MaxInt64 {
		return 0, fmt.Errorf("%q is not a size such as 128m or 2Gi", text)
	}
	return int64(n), nil
}

// ParseDuration reads a length of time such as 90s, 1m30s or 2d. A bare number
// counts in unit.
func ParseDuration(text string, unit time.Duration) (time.Duration, error) {
	number := strings.ToLower(strings.TrimSpace(text))
	if d, err := time.ParseDuration(number); err == nil {
		return d, nil
	}
	if days, ok := strings.CutSuffix(number, "d"); ok {
		number, unit = days, 24*time.Hour
	}
	n, err := strconv.ParseInt(number, 10, 64)
	if d := time.Duration(n) * unit; err == nil && d/unit == time.Duration(n) {
		return d, nil
	}
	return 0, fmt.Errorf("%q is not a duration such as 60s", text)
}
