package conf

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Redacted stands where a credential was.
const Redacted = "<redacted>"

// shortestScrubbed keeps a value such as "true" or "1" from being blanked out
// of every message. No credential is shorter.
const shortestScrubbed = 6

// sensitiveNames covers the defaults of hadoop.security.sensitive-config-keys,
// and the spellings that people use for their own properties and variables.
var sensitiveNames = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(secret|passw(or)?d|passphrase|[._-]pass|token|credentials?|` +
		`(secret|access|session|private|api|encryption)[._-]?key([._-]?id)?)$|^fs\.azure\.(account\.key|sas)\.`)
})

// Sensitive reports whether a property or variable of this name holds a credential.
func Sensitive(name string) bool { return sensitiveNames().MatchString(name) }

// Redact returns value, or Redacted if name is sensitive.
func Redact(name, value string) string {
	if Sensitive(name) {
		return Redacted
	}
	return value
}

// Scrubber returns what takes the credentials that c holds out of any text,
// such as a command's last words. It also heeds the team's own patterns in
// hadoop.security.sensitive-config-keys.
func (c *Conf) Scrubber() *strings.Replacer {
	const teamPatterns = "hadoop.security.sensitive-config-keys"
	var patterns []*regexp.Regexp
	for _, text := range c.Strings(teamPatterns) {
		if pattern, err := regexp.Compile(text); err == nil {
			patterns = append(patterns, pattern)
		}
	}
	var secrets []string
	for _, name := range c.Names() {
		if Sensitive(name) || slices.ContainsFunc(patterns, func(p *regexp.Regexp) bool { return p.MatchString(name) }) {
			if secret := strings.TrimSpace(c.Get(name, "")); len(secret) >= shortestScrubbed {
				secrets = append(secrets, secret)
			}
		}
	}
	// The longest go first, so that a secret that starts another leaves no tail.
	slices.SortFunc(secrets, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var pairs []string
	for _, secret := range secrets {
		pairs = append(pairs, secret, Redacted)
	}
	return strings.NewReplacer(pairs...)
}
