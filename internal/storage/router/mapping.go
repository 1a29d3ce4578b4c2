package router

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/hdfs"
)

// A Mapping sends From, and everything below it, to To.
type Mapping struct {
	From, To storage.Path
}

// Mappings returns the path mappings in s, fully qualified and longest From
// first, so that the first one to match is the one that applies. No To lies
// within a From, so mapping a path twice does no harm.
func Mappings(s *settings.Settings) ([]Mapping, error) {
	r, err := newResolver(s)
	if err != nil {
		return nil, err
	}
	return r.mappings, nil
}

// StandbyMappings returns the standby mappings in s, fully qualified, less those whose
// paths a path mapping has taken off HDFS already. It checks them as if they applied,
// so that a mistake shows on a good day.
func StandbyMappings(s *settings.Settings) (standby []Mapping, err error) {
	if len(s.StandbyMappings) == 0 {
		return nil, nil
	}
	r, err := newResolver(s)
	if err != nil {
		return nil, err
	}
	declared, err := r.readMappings(s.StandbyMappings)
	if err != nil {
		return nil, err
	}
	all := slices.Clone(s.PathMappings)
	for _, m := range declared {
		if m.From.Scheme != hdfs.Scheme {
			return nil, failure.New(failure.InvalidJob, "a standby mapping takes the place of HDFS, and %s is not on HDFS", m.From)
		}
		if !slices.ContainsFunc(r.mappings, func(always Mapping) bool { return canonical(m.From).Within(canonical(always.From)) }) {
			standby, all = append(standby, m), append(all, settings.PathMapping{From: m.From.String(), To: m.To.String()})
		}
	}
	_, err = r.readMappings(all)
	return standby, err
}

func (r *resolver) readMappings(list []settings.PathMapping) ([]Mapping, error) {
	var mappings []Mapping
	for _, typed := range list {
		from, badFrom := r.qualify(typed.From)
		to, badTo := r.qualify(typed.To)
		if err := cmp.Or(badFrom, badTo); err != nil {
			return nil, fmt.Errorf("a path mapping: %w", err)
		}
		mappings = append(mappings, Mapping{from, to})
	}
	for i, m := range mappings {
		for j, other := range mappings {
			if canonical(m.To).Within(canonical(other.From)) {
				return nil, failure.New(failure.InvalidJob,
					"the path mapping to %s leads into %s, which is itself mapped", m.To, other.From)
			}
			if i < j && canonical(m.From) == canonical(other.From) && m.To != other.To {
				return nil, failure.New(failure.InvalidJob, "%s is mapped to both %s and %s", m.From, m.To, other.To)
			}
		}
	}
	slices.SortStableFunc(mappings, func(a, b Mapping) int { return len(b.From.Name) - len(a.From.Name) })
	return mappings, nil
}

// canonical drops the differences in spelling that name the same store.
func canonical(p storage.Path) storage.Path {
	p.Authority = strings.ToLower(p.Authority)
	switch p.Scheme {
	case "hdfs":
		p.Authority = strings.TrimSuffix(p.Authority, ":8020")
	case "s3":
		p.Scheme = "s3a"
	}
	return p
}
