// Package conf holds a job's settings as Hadoop properties. Every flag and
// every field of a MapReduceJob is a property underneath.
package conf

import (
	"maps"
	"slices"
)

// An origin says where a value came from. A later origin beats an earlier one,
// whatever the order in which they were read.
type origin uint8

const (
	fromFile origin = iota
	fromSet
	fromPin
)

type entry struct {
	value  string
	origin origin
}

// Conf is a set of properties. It may be read concurrently once nothing writes.
// Every method takes a deprecated name for the name that replaced it.
type Conf struct {
	// site and final are replaced and never changed, so clones share them: a
	// team's site files hold hundreds of properties, and a job sets a few.
	site  map[string]string
	final map[string]bool
	own   map[string]entry
	// siteDir is where the site files came from, if any were read.
	siteDir string
}

// New returns an empty Conf.
func New() *Conf { return &Conf{own: map[string]entry{}} }

// Clone returns a copy that can be changed without changing c.
func (c *Conf) Clone() *Conf {
	return &Conf{site: c.site, final: c.final, own: maps.Clone(c.own), siteDir: c.siteDir}
}

func (c *Conf) put(name, value string, from origin) {
	if name = Current(name); c.own[name].origin <= from {
		c.own[name] = entry{value, from}
	}
}

// Set gives name a value, unless name is pinned.
func (c *Conf) Set(name, value string) { c.put(name, value, fromSet) }

// Pin gives name a value that no later Set changes. It is how a flag or a spec
// field beats a driver's own setting.
func (c *Conf) Pin(name, value string) { c.put(name, value, fromPin) }

// Pinned reports whether name was set by Pin.
func (c *Conf) Pinned(name string) bool { return c.own[Current(name)].origin == fromPin }

// Unset removes name, unless it is pinned.
func (c *Conf) Unset(name string) {
	if name = Current(name); c.Pinned(name) {
		return
	}
	delete(c.own, name)
	if _, ok := c.site[name]; ok {
		c.site = maps.Clone(c.site)
		delete(c.site, name)
	}
}

// Raw is Lookup without the expansion of ${...}. Pass raw values on to Hadoop,
// which expands them itself, so that secrets stay in the environment.
func (c *Conf) Raw(name string) (string, bool) {
	name = Current(name)
	if e, ok := c.own[name]; ok {
		return e.value, true
	}
	value, ok := c.site[name]
	return value, ok
}

// Lookup returns the value of name, with ${property} and ${env.NAME} expanded,
// and whether it is set.
func (c *Conf) Lookup(name string) (string, bool) {
	value, ok := c.Raw(name)
	return c.Expand(value), ok
}

// Get returns the value of name, or fallback when it is not set.
func (c *Conf) Get(name, fallback string) string {
	if value, ok := c.Lookup(name); ok {
		return value
	}
	return fallback
}

// Names returns the names of all set properties, sorted.
func (c *Conf) Names() []string {
	names := slices.AppendSeq(c.Explicit(), maps.Keys(c.site))
	slices.Sort(names)
	return slices.Compact(names)
}

// Explicit returns, sorted, the names that the command line (-conf files
// included) or the program set, as opposed to the site files.
func (c *Conf) Explicit() []string { return slices.Sorted(maps.Keys(c.own)) }
