package storage

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// maxAlternatives bounds what groups that span folders multiply out to.
const maxAlternatives = 100_000

var errLoneEscape = errors.New("nothing follows the last backslash")

// A globStep matches one element of a path.
type globStep struct {
	literal  string
	wildcard *regexp.Regexp // nil for a literal
}

// compileStep translates one element. Hadoop matches with RE2 too, so what it
// passes through, such as ranges and escapes, means the same here.
func compileStep(element string) (globStep, error) {
	var expr, literal strings.Builder
	wild, inSet, groups := false, false, 0
	for i := 0; i < len(element); i++ {
		piece := element[i : i+1]
		switch c := element[i]; {
		case c == '\\':
			if i++; i == len(element) {
				return globStep{}, errLoneEscape
			}
			piece = element[i-1 : i+1]
		case strings.IndexByte(".$()|+", c) >= 0, c == '^' && !inSet:
			piece = `\` + piece
		case c == '*':
			piece, wild = ".*", true
		case c == '?':
			piece, wild = ".", true
		case c == '{':
			piece, wild = "(?:", true
			groups++
		case c == ',' && groups > 0:
			piece = "|"
		case c == '}' && groups > 0:
			piece = ")"
			groups--
		case c == '[' && inSet:
			return globStep{}, errors.New("a [ is not closed")
		case c == '[':
			inSet, wild = true, true
		case c == '!' && inSet && element[i-1] == '[':
			piece = "^"
		case c == ']':
			inSet = false
		}
		expr.WriteString(piece)
		literal.WriteByte(element[i])
	}
	switch {
	case inSet:
		return globStep{}, errors.New("a [ is not closed")
	case groups > 0:
		return globStep{}, errors.New("a { is not closed")
	case !wild:
		return globStep{literal: literal.String()}, nil
	}
	wildcard, err := regexp.Compile("(?s)^(?:" + expr.String() + ")$")
	return globStep{wildcard: wildcard}, err
}

// expandGroups multiplies out the {…} groups that hold a slash, since those
// cannot be matched one element at a time.
func expandGroups(pattern string) ([]string, error) {
	var done []string
	for pending := []string{pattern}; len(pending) > 0; {
		next := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		cuts := groupWithSlash(next)
		if cuts == nil {
			done = append(done, next)
			continue
		}
		prefix, suffix := next[:cuts[0]], next[cuts[len(cuts)-1]+1:]
		for i := range len(cuts) - 1 {
			pending = append(pending, prefix+next[cuts[i]+1:cuts[i+1]]+suffix)
		}
		if len(done)+len(pending) > maxAlternatives {
			return nil, fmt.Errorf("its groups make more than the limit of %d paths", maxAlternatives)
		}
	}
	return done, nil
}

// groupWithSlash returns the positions of the braces and commas of the first
// outermost group that holds a slash, or nil.
func groupWithSlash(pattern string) []int {
	var cuts []int
	depth, slash := 0, false
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\':
			i++
		case c == '{':
			if depth++; depth == 1 {
				cuts, slash = []int{i}, false
			}
		case c == ',' && depth == 1:
			cuts = append(cuts, i)
		case c == '/':
			slash = true
		case c == '}' && depth > 0:
			if depth--; depth == 0 && slash {
				return append(cuts, i)
			}
		}
	}
	return nil
}
