// Package conf holds a job's settings as Hadoop properties. Every flag and
// every field of a MapReduceJob is a property underneath.
package conf

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/failure"
)

// Conf is a set of properties. It may be read concurrently once nothing writes.
type Conf struct {
	values map[string]string
	pinned map[string]bool
}

// New returns an empty Conf.
func New() *Conf {
	return &Conf{values: map[string]string{}, pinned: map[string]bool{}}
}

// Clone returns a copy that shares nothing with c.
func (c *Conf) Clone() *Conf {
	return &Conf{values: maps.Clone(c.values), pinned: maps.Clone(c.pinned)}
}

// Set gives name a value, unless name is pinned.
func (c *Conf) Set(name, value string) {
	if !c.pinned[name] {
		c.values[name] = value
	}
}

// Pin gives name a value that no later Set changes. It is how a flag or a spec
// field beats a driver's own setting.
func (c *Conf) Pin(name, value string) {
	c.values[name] = value
	c.pinned[name] = true
}

// Pinned reports whether name was set by Pin.
func (c *Conf) Pinned(name string) bool { return c.pinned[name] }

// Lookup returns the value of name and whether it is set.
func (c *Conf) Lookup(name string) (string, bool) {
	value, ok := c.values[name]
	return value, ok
}

// Get returns the value of name, or fallback when it is not set.
func (c *Conf) Get(name, fallback string) string {
	if value, ok := c.Lookup(name); ok {
		return value
	}
	return fallback
}

// Names returns the names of all set properties, sorted.
func (c *Conf) Names() []string { return slices.Sorted(maps.Keys(c.values)) }

// Int returns name as a whole number, or fallback when it is not set.
func (c *Conf) Int(name string, fallback int64) (int64, error) {
	value, ok := c.Lookup(name)
	if !ok {
		return fallback, nil
	}
	n, err := strconv.ParseInt(strings.TrimSpace(value), 10, 64)
	if err != nil {
		return 0, failure.New(failure.InvalidJob, "%s is %q, which is not a whole number", name, value)
	}
	return n, nil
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
