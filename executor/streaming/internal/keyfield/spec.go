// Package keyfield is Hadoop's KeyFieldBasedPartitioner and
// KeyFieldBasedComparator. Their options look like those of sort(1), but they
// pick bytes and read numbers in their own way, and this package keeps to theirs.
package keyfield

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// A span is one -k option. Fields and characters count from 1. A last field of 0
// is the end of the key, and a last character of 0 is the end of its field.
type span struct {
	firstField, firstChar int
	lastField, lastChar   int
	numeric, reverse      bool
}

// Spec says which parts of a key count.
type Spec struct {
	separator []byte
	spans     []span
}

var spanSyntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\+?(\d+)(?:\.\+?(\d+))?([nr]*)(?:,\+?(\d+)(?:\.\+?(\d+))?([nr]*))?$`)
})

// Parse reads options such as "-k2,2nr -k1.3". It also returns the words that
// Hadoop passes over in silence, such as -rn.
func Parse(options, separator string) (spec *Spec, ignored []string, err error) {
	spec = &Spec{separator: []byte(separator)}
	whole := span{firstField: 1, firstChar: 1}
	for words := strings.Fields(options); len(words) > 0; words = words[1:] {
		word := words[0]
		if word == "-k" && len(words) > 1 {
			word, words = word+words[1], words[1:]
		}
		switch {
		case word == "-n" || word == "-r" || word == "-nr":
			whole.addOrder(word)
		case len(word) > len("-k") && strings.HasPrefix(word, "-k"):
			s, ok := parseSpan(word[len("-k"):])
			if !ok {
				return nil, nil, fmt.Errorf("%q is not of the form -kFIELD[.CHAR][nr][,FIELD[.CHAR][nr]], counting from 1", word)
			}
			spec.spans = append(spec.spans, s)
		default:
			ignored = append(ignored, word)
		}
	}
	for i := range spec.spans {
		if s := &spec.spans[i]; !s.numeric && !s.reverse {
			s.numeric, s.reverse = whole.numeric, whole.reverse
		}
	}
	if options != "" && spec.spans == nil {
		spec.spans = []span{whole}
	}
	return spec, ignored, nil
}

func parseSpan(text string) (s span, ok bool) {
	parts := spanSyntax().FindStringSubmatch(text)
	if parts == nil {
		return s, false
	}
	ok = true
	number := func(digits string, fallback int) int {
		if digits == "" {
			return fallback
		}
		n, err := strconv.ParseInt(digits, 10, 32)
		ok = ok && err == nil
		return int(n)
	}
	s = span{
		firstField: number(parts[1], 1), firstChar: number(parts[2], 1),
		lastField: number(parts[4], 0), lastChar: number(parts[5], 0),
	}
	s.addOrder(parts[3] + parts[6])
	return s, ok && s.firstChar > 0
}

func (s *span) addOrder(letters string) {
	s.numeric = s.numeric || strings.Contains(letters, "n")
	s.reverse = s.reverse || strings.Contains(letters, "r")
}

// field returns where Hadoop takes a field to start, and how long it takes it to
// be. It looks for the next separator one byte after the start of the last, yet
// adds up whole separators, so with a longer separator the later fields drift.
func (spec *Spec) field(key []byte, number int) (start, length int, exists bool) {
	for from := 0; ; number-- {
		at := -1
		if from <= len(key) {
			at = bytes.Index(key[from:], spec.separator)
		}
		if at < 0 {
			return start, len(key) - from, number <= 1
		}
		if number <= 1 {
			return start, at, true
		}
		start, from = start+at+len(spec.separator), from+at+1
	}
}

// locate returns the bounds of a span in key. The span exists if its first byte
// does. It may run past its field, and its end may lie before its start.
func (spec *Spec) locate(key []byte, s *span) (start, end int, exists bool) {
	fieldStart, length, exists := spec.field(key, s.firstField)
	if start = fieldStart + s.firstChar - 1; !exists || start >= len(key) {
		return 0, 0, false
	}
	if s.lastField != 0 && s.lastField != s.firstField {
		fieldStart, length, exists = spec.field(key, s.lastField)
	}
	switch {
	case s.lastField == 0 || !exists:
		return start, len(key), true
	case s.lastChar != 0:
		length = s.lastChar
	}
	return start, min(fieldStart+length, len(key)), true
}
