package settings

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
)

// A Kind reads a setting's text into its field of Settings.
type Kind struct {
	// Argument names the value in help. A switch has none.
	Argument string
	// Choices are the only values allowed, if there are any.
	Choices    []string
	mayBeEmpty bool
	// Parse checks text, and returns the value that it stored.
	Parse func(text string) (any, error)
}

func (k Kind) read(text string) error {
	_, err := k.Parse(text)
	return err
}

// kind makes a Kind of a function that reports whether text is what was expected.
func kind[T any](field *T, argument, expected string, parse func(text string) (T, bool)) Kind {
	return Kind{Argument: argument, Parse: func(text string) (any, error) {
		value, ok := parse(strings.TrimSpace(text))
		if !ok {
			return nil, fmt.Errorf("%q is not %s", text, expected)
		}
		*field = value
		return value, nil
	}}
}

func text(field *string, argument string) Kind {
	return kind(field, argument, "text", func(text string) (string, bool) { return text, true })
}

func count(field *int, least int64) Kind {
	return kind(field, "N", fmt.Sprint("a whole number of at least ", least), func(text string) (int, bool) {
		n, err := conf.ParseInt(text)
		return int(n), err == nil && n >= least && n <= math.MaxInt32
	})
}

func size(field *int64, least int64) Kind {
	return kind(field, "SIZE", "a size such as 128m or 2Gi", func(text string) (int64, bool) {
		n, err := conf.ParseSize(text)
		return n, err == nil && n >= least
	})
}

func duration(field *time.Duration) Kind {
	return kind(field, "DURATION", "a duration such as 60s", func(text string) (time.Duration, bool) {
		d, err := conf.ParseDuration(text, time.Second)
		return d, err == nil && d >= 0
	})
}

func truth(field *bool) Kind {
	return kind(field, "", "true or false", func(text string) (bool, bool) {
		return strings.EqualFold(text, "true"), strings.EqualFold(text, "true") || strings.EqualFold(text, "false")
	})
}

func choice(field *string, choices ...string) Kind {
	k := kind(field, strings.Join(choices, "|"), "one of "+strings.Join(choices, ", "), func(text string) (string, bool) {
		at := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, text) })
		return choices[max(at, 0)], at >= 0
	})
	k.Choices = choices
	return k
}

func paths(field *[]string) Kind {
	k := kind(field, "LIST", "a list", func(text string) ([]string, bool) { return append([]string{}, conf.SplitPaths(text)...), true })
	k.mayBeEmpty = true
	return k
}
