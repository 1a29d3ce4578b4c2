package storage

import (
	"path"
	"strings"
)

// A Path names a file in a store. As in Hadoop, nothing in it is percent-encoded.
type Path struct {
	Scheme    string
	Authority string
	// Name is absolute and clean.
	Name string
}

// String spells the path as Hadoop does: file:/data or hdfs://prod/data.
func (p Path) String() string {
	if p.Authority == "" {
		return p.Scheme + ":" + p.Name
	}
	return p.Scheme + "://" + p.Authority + p.Name
}

// Join returns the path of names below p.
func (p Path) Join(names ...string) Path {
	p.Name = path.Join(append([]string{p.Name}, names...)...)
	return p
}

// Dir returns the folder that holds p.
func (p Path) Dir() Path {
	p.Name = path.Dir(p.Name)
	return p
}

// Base returns the last element of p.
func (p Path) Base() string { return path.Base(p.Name) }

// IsRoot reports whether p is the top of its store.
func (p Path) IsRoot() bool { return p.Name == "/" }

// Rel returns the name of p relative to dir, which is empty for dir itself, and
// whether p is dir or lies below it.
func (p Path) Rel(dir Path) (string, bool) {
	if p.Scheme != dir.Scheme || p.Authority != dir.Authority {
		return "", false
	}
	if p.Name == dir.Name {
		return "", true
	}
	return strings.CutPrefix(p.Name, strings.TrimSuffix(dir.Name, "/")+"/")
}

// Within reports whether p is dir or lies below it.
func (p Path) Within(dir Path) bool {
	_, within := p.Rel(dir)
	return within
}
