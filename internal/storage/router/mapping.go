package router

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// A Mapping sends From, and everything below it, to To.
type Mapping struct {
	From, To storage.Path
}

// Mappings returns the path mappings in c, fully qualified and longest From
// first, so that the first one to match is the one that applies. No To lies
// within a From, so mapping a path twice does no harm.
func Mappings(c *conf.Conf) ([]Mapping, error) {
	r, err := newResolver(c)
	if err != nil {
		return nil, err
	}
	return r.mappings, nil
}

func (r *resolver) readMappings() ([]Mapping, error) {
	var mappings []Mapping
	for n := 0; ; n++ {
		prefix := conf.PathMappingPrefix + strconv.Itoa(n)
		from, hasFrom := r.conf.Lookup(prefix + ".from")
		to, hasTo := r.conf.Lookup(prefix + ".to")
		if !hasFrom && !hasTo {
			break
		}
		var m Mapping
		var err error
		if m.From, err = r.qualify(strings.TrimSpace(from)); err != nil {
			return nil, fmt.Errorf("%s.from: %w", prefix, err)
		}
		if m.To, err = r.qualify(strings.TrimSpace(to)); err != nil {
			return nil, fmt.Errorf("%s.to: %w", prefix, err)
		}
		mappings = append(mappings, m)
	}
	named := slices.DeleteFunc(r.conf.Names(), func(name string) bool { return !strings.HasPrefix(name, conf.PathMappingPrefix) })
	if len(named) != 2*len(mappings) {
		return nil, failure.New(failure.InvalidJob,
			"path mappings are named %sN.from and .to, with N counting from 0 and no gaps", conf.PathMappingPrefix)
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
