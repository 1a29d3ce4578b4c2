// Package javaregexp matches Java's regular expressions with Go's engine. It
// respells what the two write differently, and refuses what Go cannot do or
// would read in another way.
package javaregexp

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/lifeboat-mr/lifeboat/executor"
)

// A Pattern is safe for concurrent use.
type Pattern struct {
	anywhere *regexp.Regexp
	// second matches only after a text's first character. It is nil if the
	// pattern cannot match the empty text.
	second *regexp.Regexp
}

// Compile reads a pattern of java.util.regex.
func Compile(java string) (*Pattern, error) {
	source, err := translate(java)
	var tree *syntax.Regexp
	if err == nil {
		tree, err = syntax.Parse(source, syntax.Perl)
	}
	p := &Pattern{}
	if err == nil {
		p.anywhere, err = regexp.Compile(source)
	}
	if err == nil && canBeEmpty(tree) {
		p.second, err = regexp.Compile(`\A(?s:.)(?:` + source + `)`)
	}
	if err != nil {
		return nil, executor.Errorf(executor.ErrUnsupported,
			"cannot use the pattern %q: %w (if Java accepts it, run the grep of Hadoop's examples jar with `lifeboat jar`)", java, err)
	}
	return p, nil
}

// Groups is the number of capturing groups.
func (p *Pattern) Groups() int { return p.anywhere.NumSubexp() }

// FindAll returns the bounds of each match and its groups, as repeated calls of
// Matcher.find do. Unlike Go's, those report an empty match right after another.
func (p *Pattern) FindAll(text []byte) [][]int {
	matches := p.anywhere.FindAllSubmatchIndex(text, -1)
	if p.second == nil {
		return matches
	}
	all := make([][]int, 0, len(matches))
	for i, match := range matches {
		all = append(all, match)
		end := match[1]
		if match[0] == end || i+1 < len(matches) && matches[i+1][0] == end {
			continue
		}
		_, size := utf8.DecodeLastRune(text[:end])
		if empty := p.second.FindSubmatchIndex(text[end-size:]); empty != nil {
			for n, bound := range empty {
				if bound >= 0 {
					empty[n] = end
				}
			}
			all = append(all, empty)
		}
	}
	return all
}

func canBeEmpty(node *syntax.Regexp) bool {
	switch node.Op {
	case syntax.OpLiteral, syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL, syntax.OpNoMatch:
		return false
	case syntax.OpAlternate:
		return slices.ContainsFunc(node.Sub, canBeEmpty)
	case syntax.OpStar, syntax.OpQuest:
		return true
	case syntax.OpRepeat:
		return node.Min == 0 || canBeEmpty(node.Sub[0])
	default:
		return !slices.ContainsFunc(node.Sub, func(sub *syntax.Regexp) bool { return !canBeEmpty(sub) })
	}
}

// A translator turns the rest of a Java pattern into Go's syntax.
type translator struct {
	rest string
	out  strings.Builder

	inClass, dotAll, foldsCase bool
}

func translate(java string) (string, error) {
	t := translator{rest: java}
	for t.rest != "" {
		if err := t.step(); err != nil {
			return "", err
		}
	}
	beyondASCII := strings.ContainsFunc(java, func(r rune) bool { return r >= utf8.RuneSelf }) || strings.Contains(java, `\u`)
	if t.foldsCase && beyondASCII {
		return "", errors.New("Java's (?i) ignores the case of ASCII letters only") //nolint:staticcheck // a proper noun
	}
	return t.out.String(), nil
}

// replace consumes n bytes and writes text for them.
func (t *translator) replace(n int, text string) {
	t.rest = t.rest[n:]
	t.out.WriteString(text)
}

func (t *translator) keep(n int) { t.replace(n, t.rest[:n]) }

func (t *translator) step() error {
	switch c := t.rest[0]; {
	case c == '\\' && len(t.rest) > 1:
		return t.escape()
	case t.inClass && (c == '[' || strings.HasPrefix(t.rest, "&&")):
		return errors.New("a class within a class, or an intersection, is not supported")
	case t.inClass:
		t.inClass = c != ']'
		t.keep(1)
	case c == '[':
		// A bracket that comes first in a class stands for itself.
		t.keep(len(t.rest) - len(strings.TrimPrefix(strings.TrimPrefix(t.rest[1:], "^"), "]")))
		t.inClass = true
	case c == '.' && !t.dotAll:
		t.replace(1, `[^\n\r\x{85}\x{2028}\x{2029}]`)
	case strings.HasPrefix(t.rest, "(?"):
		return t.flags()
	default:
		t.keep(1)
	}
	return nil
}

func (t *translator) flags() error {
	after := strings.TrimLeft(t.rest[2:], "imsU-")
	flags := t.rest[2 : len(t.rest)-len(after)]
	if strings.Contains(flags, "U") {
		return errors.New("the flag U is not supported")
	}
	if strings.Contains(flags, "s") {
		if t.dotAll = t.out.Len() == 0 && strings.HasPrefix(after, ")") && !strings.Contains(flags, "-"); !t.dotAll {
			return errors.New("the flag s is supported only for the whole pattern")
		}
	}
	t.foldsCase = t.foldsCase || strings.Contains(flags, "i")
	t.keep(2 + len(flags))
	return nil
}

func (t *translator) escape() error {
	switch c := t.rest[1]; {
	case c == 'Q':
		quoted, after, _ := strings.Cut(t.rest[2:], `\E`)
		t.replace(len(t.rest)-len(after), strings.ReplaceAll(regexp.QuoteMeta(quoted), "-", `\-`))
	case c == 's':
		t.namedClass(2, "space") // Go's \s lacks the vertical tab
	case c == 'S':
		t.namedClass(2, "^space")
	case c == 'u' && len(t.rest) >= 6 && strings.ToUpper(t.rest[2:4]) < "D8":
		t.replace(6, `\x{`+t.rest[2:6]+`}`)
	case c == 'p' || c == 'P':
		t.property()
	case c == 'v' || '0' <= c && c <= '9':
		return fmt.Errorf("%s is not supported", t.rest[:2])
	default:
		t.keep(2)
	}
	return nil
}

// property respells Java's POSIX classes, which cover ASCII alone.
func (t *translator) property() {
	for _, name := range strings.Fields("Lower Upper ASCII Alpha Digit Alnum Punct Graph Print Blank Cntrl XDigit Space") {
		if strings.HasPrefix(t.rest[2:], "{"+name+"}") {
			negation := ""
			if t.rest[1] == 'P' {
				negation = "^"
			}
			t.namedClass(len(`\p{}`)+len(name), negation+strings.ToLower(name))
			return
		}
	}
	t.keep(2)
}

func (t *translator) namedClass(n int, name string) {
	if t.inClass {
		t.replace(n, "[:"+name+":]")
	} else {
		t.replace(n, "[[:"+name+":]]")
	}
}
