// Package compat says what the Go engine does with each property that can affect
// a result, and refuses the jobs whose result it would get wrong.
package compat

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// A verdict is spelt as on the page, whose introduction says what each means.
// Honoured is the zero value, so that the table need not repeat it.
type verdict string

const honoured, harmless, needsJava, refused verdict = "", "Harmless", "Needs Java", "Refused"

// A rule gives the verdict on some properties.
type rule struct {
	// names are separated by spaces. A * stands for any text.
	names   string
	verdict verdict
	// except lists the values that ask for what the engine does anyway.
	except string
	note   string
}

type section struct {
	title string
	rules []rule
}

// Check refuses, by name, each setting that would make the engine's result differ
// from Hadoop's. A program that implements a class itself unsets it first.
func Check(c *conf.Conf) error {
	var unsupported, forJava []error
	for _, name := range c.Names() {
		r := ruleFor(name)
		if r == nil || r.verdict == honoured || r.verdict == harmless {
			continue
		}
		value := strings.TrimSpace(c.Get(name, ""))
		isValue := func(allowed string) bool { return strings.EqualFold(allowed, value) }
		switch {
		case value == "" || slices.ContainsFunc(strings.Fields(r.except), isValue):
		case r.verdict == refused:
			unsupported = append(unsupported, failure.New(failure.Unsupported, "%s=%s is not supported. %s",
				name, conf.Redact(name, value), r.note))
		default:
			forJava = append(forJava, failure.New(failure.NeedsJava, "%s=%s needs Hadoop's Java code",
				name, conf.Redact(name, value)))
		}
	}
	if len(unsupported) > 0 {
		return errors.Join(unsupported...)
	}
	return errors.Join(forJava...)
}

// ruleFor returns the rule that spells name out, or else the first whose pattern
// matches. Without one, the property is the job's own, or the cluster's.
func ruleFor(name string) (matched *rule) {
	for _, s := range table {
		for i, r := range s.rules {
			for pattern := range strings.FieldsSeq(r.names) {
				if pattern == name {
					return &s.rules[i]
				}
				if matched == nil && strings.Contains(pattern, "*") {
					if ok, _ := path.Match(pattern, name); ok {
						matched = &s.rules[i]
					}
				}
			}
		}
	}
	return matched
}
