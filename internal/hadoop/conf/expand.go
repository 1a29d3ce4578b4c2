package conf

import (
	"cmp"
	"os"
	"os/user"
	"strings"
)

// maxSubstitutions is Hadoop's bound, which also ends references that go round
// in a circle.
const maxSubstitutions = 20

// Expand replaces ${property}, ${env.NAME}, ${env.NAME:-default} and
// ${env.NAME-default} in text, innermost first. As in Hadoop it stops at the
// first variable that has no value, and text that refers to itself stays as it is.
func (c *Conf) Expand(text string) string {
	expanded := text
	for range maxSubstitutions + 1 {
		start, end := firstVariable(expanded)
		if start < 0 {
			return expanded
		}
		value, ok := c.variable(expanded[start+len("${") : end-len("}")])
		if !ok {
			return expanded
		}
		expanded = expanded[:start] + value + expanded[end:]
	}
	return text
}

// firstVariable returns the bounds of the first ${name} whose name holds no
// space and no other variable, or -1.
func firstVariable(text string) (start, end int) {
	for from := 0; ; from = start + len("${") {
		at := strings.Index(text[from:], "${")
		if at < 0 {
			return -1, -1
		}
		start = from + at
		rest := text[start+len("${"):]
		if n := strings.IndexAny(rest, "}$ "); n > 0 && rest[n] == '}' {
			return start, start + len("${") + n + len("}")
		}
	}
}

func (c *Conf) variable(name string) (string, bool) {
	// A script that fails is reported by whatever starts Java, which cannot do without it.
	env, _ := ReadEnvironment(cmp.Or(c.siteDir, SiteDir()))
	lookup := env.systemProperty
	if strings.HasPrefix(name, "env.") {
		lookup = env.reference
	}
	if value, ok := lookup(name); ok {
		return value, true
	}
	return c.Raw(name)
}

func (e Environment) reference(reference string) (string, bool) {
	name, fallback, hasFallback := strings.Cut(strings.TrimPrefix(reference, "env."), "-")
	name, alsoIfEmpty := strings.CutSuffix(name, ":")
	value, ok := e.Lookup(name)
	if hasFallback && (!ok || alsoIfEmpty && value == "") {
		return fallback, true
	}
	return value, ok
}

// systemProperty stands in for the properties of a JVM that site files use.
func (e Environment) systemProperty(name string) (string, bool) {
	if value, ok := e.SystemProperties()[name]; ok {
		return value, true
	}
	switch name {
	case "user.name":
		if u, err := user.Current(); err == nil {
			return u.Username, true
		}
		return os.LookupEnv("HADOOP_USER_NAME")
	case "user.home":
		return os.LookupEnv("HOME")
	case "user.dir":
		dir, err := os.Getwd()
		return dir, err == nil
	case "java.io.tmpdir":
		return os.TempDir(), true
	}
	return "", false
}
