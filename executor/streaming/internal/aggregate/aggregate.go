// Package aggregate holds the functions of "-reducer aggregate", which a key
// chooses by its prefix, as in LongValueSum:word.
package aggregate

import (
	"bytes"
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
	Result() (string, error)
	// Full says that a combiner should emit Partial and start again, before another Add.
	Full() bool
	// Close frees what the function holds on disk.
	Close()
}

// fixed completes a function whose size does not grow with its values.
type fixed struct{}

func (fixed) Full() bool { return false }
func (fixed) Close()     {}

// New returns the function of a name in any letter case.
func New(name string, room *Room) (Function, error) {
	is := func(known string) bool { return strings.EqualFold(name, known) }
	switch {
	case is("LongValueSum"):
		return &long{fold: func(a, b int64) int64 { return a + b }}, nil
	case is("LongValueMax"):
		return &long{value: math.MinInt64, fold: func(a, b int64) int64 { return max(a, b) }}, nil
	case is("LongValueMin"):
		return &long{value: math.MaxInt64, fold: func(a, b int64) int64 { return min(a, b) }}, nil
	case is("DoubleValueSum"):
		return new(doubleSum), nil
	case is("StringValueMax"):
		return &extreme{direction: 1}, nil
	case is("StringValueMin"):
		return &extreme{direction: -1}, nil
	case is("UniqValueCount"):
		return &distinct{tally{room: room}}, nil
	case is("ValueHistogram"):
		return &histogram{tally{room: room}}, nil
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
	fixed
	value int64
	fold  func(a, b int64) int64
}

func (l *long) Add(value []byte) error {
	n, err := parseLong(string(value))
	l.value = l.fold(l.value, n)
	return err
}

func (l *long) Partial() []string       { return []string{strconv.FormatInt(l.value, 10)} }
func (l *long) Result() (string, error) { return l.Partial()[0], nil }

type doubleSum struct {
	fixed
	sum float64
}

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
	d.sum += f
	return nil
}

func (d *doubleSum) Partial() []string       { return []string{string(javatext.AppendFloat(nil, d.sum, 64))} }
func (d *doubleSum) Result() (string, error) { return d.Partial()[0], nil }

type extreme struct {
	fixed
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

func (e *extreme) Partial() []string       { return []string{e.value} }
func (e *extreme) Result() (string, error) { return e.value, nil }

type distinct struct{ tally }

func (d *distinct) Add(value []byte) error { return d.add(value, 1) }
func (d *distinct) Partial() []string      { return slices.Sorted(maps.Keys(d.counts)) }

func (d *distinct) Result() (string, error) {
	items := 0
	err := d.eachCount(func(int64) { items++ })
	return strconv.Itoa(items), err
}

// A histogram counts items. A value is an item, or an item, a tab and a count.
type histogram struct{ tally }

func (h *histogram) Add(value []byte) error {
	tab := bytes.LastIndexByte(value, '\t')
	if tab < 0 {
		return h.add(value, 1)
	}
	count, err := parseLong(string(value[tab+1:]))
	if err != nil {
		return err
	}
	return h.add(value[:tab], count)
}

func (h *histogram) Partial() []string {
	items := slices.Sorted(maps.Keys(h.counts))
	for i, item := range items {
		items[i] = item + "\t" + strconv.FormatInt(h.counts[item], 10)
	}
	return items
}

// Result gives the number of items, and the least, median, greatest, mean and
// standard deviation of their counts.
func (h *histogram) Result() (string, error) {
	// Items may be countless, but few counts differ.
	itemsWith, items, total := map[int64]int{}, 0, int64(0)
	err := h.eachCount(func(count int64) {
		itemsWith[count]++
		items, total = items+1, total+count
	})
	if err != nil {
		return "", err
	}
	counts := slices.Sorted(maps.Keys(itemsWith))
	mean, squares, passed, median := float64(total)/float64(items), 0.0, 0, int64(0)
	for _, count := range counts {
		if passed <= items/2 {
			median = count
		}
		passed += itemsWith[count]
		// Adding item by item rounds as Hadoop does.
		for range itemsWith[count] {
			distance := float64(count) - mean
			// The conversion keeps arm64 from fusing the steps, which rounds differently.
			squares += float64(distance * distance)
		}
	}
	return fmt.Sprintf("%d\t%d\t%d\t%d\t%s\t%s", items, counts[0], median, counts[len(counts)-1],
		javatext.AppendFloat(nil, mean, 64), javatext.AppendFloat(nil, math.Sqrt(squares/float64(items)), 64)), nil
}
