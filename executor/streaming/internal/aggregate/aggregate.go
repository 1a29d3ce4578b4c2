// Package aggregate holds the functions of "-reducer aggregate", which a key
// chooses by its prefix, as in LongValueSum:word.
package aggregate

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/javatext"
)

// A Function gathers the values of one key, which are valid UTF-8.
type Function interface {
	Add(value []byte) error
	// Partial returns values that stand for all those added: a combiner's output.
	Partial() []string
	// Result is a reducer's output.
	Result() string
}

// New returns the function of a name in any letter case.
func New(name string) (Function, error) {
	is := func(known string) bool { return strings.EqualFold(name, known) }
	switch {
	case is("LongValueSum"):
		return &long{0, func(a, b int64) int64 { return a + b }}, nil
	case is("LongValueMax"):
		return &long{math.MinInt64, func(a, b int64) int64 { return max(a, b) }}, nil
	case is("LongValueMin"):
		return &long{math.MaxInt64, func(a, b int64) int64 { return min(a, b) }}, nil
	case is("DoubleValueSum"):
		return new(doubleSum), nil
	case is("StringValueMax"):
		return &extreme{direction: 1}, nil
	case is("StringValueMin"):
		return &extreme{direction: -1}, nil
	case is("UniqValueCount"):
		return distinct{}, nil
	case is("ValueHistogram"):
		return histogram{}, nil
	}
	return nil, errors.New("it must start with LongValueSum, LongValueMax, LongValueMin, DoubleValueSum, " +
		"StringValueMax, StringValueMin, UniqValueCount or ValueHistogram, and a colon")
}

func parseLong(text string) (int64, error) {
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%.100q is not a whole number of 64 bits", text)
	}
	return n, nil
}

type long struct {
	value int64
	fold  func(a, b int64) int64
}

func (l *long) Add(value []byte) error {
	n, err := parseLong(string(value))
	l.value = l.fold(l.value, n)
	return err
}

func (l *long) Partial() []string { return []string{l.Result()} }
func (l *long) Result() string    { return strconv.FormatInt(l.value, 10) }

type doubleSum float64

// Add reads what Double.parseDouble does, which unlike Go allows space and a
// type letter, and does not allow "inf", "nan" or underscores.
func (d *doubleSum) Add(value []byte) error {
	text := javatext.Trim(string(value))
	if last := len(text) - 1; last > 0 && strings.ContainsAny(text[last:], "dDfF") {
		text = text[:last]
	}
	f, err := strconv.ParseFloat(text, 64)
	word := strings.TrimLeft(text, "+-")
	if err != nil && !errors.Is(err, strconv.ErrRange) || strings.ContainsAny(word, "nN_") && word != "NaN" && word != "Infinity" {
		return fmt.Errorf("%.100q is not a number", value)
	}
	*d += doubleSum(f)
	return nil
}

func (d *doubleSum) Partial() []string { return []string{d.Result()} }
func (d *doubleSum) Result() string    { return string(javatext.AppendFloat(nil, float64(*d), 64)) }

type extreme struct {
	direction int
	value     string
	seen      bool
}

func (e *extreme) Add(value []byte) error {
	if !e.seen || javatext.Compare(string(value), e.value)*e.direction > 0 {
		e.value, e.seen = string(value), true
	}
	return nil
}

func (e *extreme) Partial() []string { return []string{e.value} }
func (e *extreme) Result() string    { return e.value }

type distinct map[string]struct{}

func (d distinct) Add(value []byte) error {
	if _, seen := d[string(value)]; !seen {
		d[string(value)] = struct{}{}
	}
	return nil
}

func (d distinct) Partial() []string { return slices.Sorted(maps.Keys(d)) }
func (d distinct) Result() string    { return strconv.Itoa(len(d)) }

// A histogram counts items. A value is an item, or an item, a tab and a count.
type histogram map[string]int64

func (h histogram) Add(value []byte) (err error) {
	item, count := string(value), int64(1)
	if tab := strings.LastIndexByte(item, '\t'); tab >= 0 {
		count, err = parseLong(item[tab+1:])
		item = item[:tab]
	}
	h[item] += count
	return err
}

func (h histogram) Partial() []string {
	items := slices.Sorted(maps.Keys(h))
	for i, item := range items {
		items[i] = item + "\t" + strconv.FormatInt(h[item], 10)
	}
	return items
}

// Result gives the number of items, and the least, median, greatest, mean and
// standard deviation of their counts.
func (h histogram) Result() string {
	counts := slices.Sorted(maps.Values(h))
	var total int64
	for _, count := range counts {
		total += count
	}
	n := len(counts)
	mean, squares := float64(total)/float64(n), 0.0
	for _, count := range counts {
		distance := float64(count) - mean
		// The conversion keeps arm64 from fusing the steps, which rounds differently.
		squares += float64(distance * distance)
	}
	return fmt.Sprintf("%d\t%d\t%d\t%d\t%s\t%s", n, counts[0], counts[n/2], counts[n-1],
		javatext.AppendFloat(nil, mean, 64), javatext.AppendFloat(nil, math.Sqrt(squares/float64(n)), 64))
}
