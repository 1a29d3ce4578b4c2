package settings

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

const pathMappingPrefix = "lifeboat.path.mapping."

// A PathMapping sends the paths below From to To. Both are as the user typed them.
type PathMapping struct{ From, To string }

// PathMappingProperties names the two properties of mapping n, counting from 0.
func PathMappingProperties(n int) (from, to string) {
	prefix := pathMappingPrefix + strconv.Itoa(n)
	return prefix + ".from", prefix + ".to"
}

// AddTo puts m after the mappings that c has.
func (m PathMapping) AddTo(c *conf.Conf) {
	for n := 0; ; n++ {
		from, to := PathMappingProperties(n)
		if _, taken := c.Raw(from); !taken {
			c.Pin(from, m.From)
			c.Pin(to, m.To)
			return
		}
	}
}

func (s *Settings) readPathMappings() error {
	named := slices.DeleteFunc(s.Names(), func(name string) bool { return !strings.HasPrefix(name, pathMappingPrefix) })
	for n := 0; 2*n < len(named); n++ {
		from, to := PathMappingProperties(n)
		if !slices.Contains(named, from) || !slices.Contains(named, to) {
			return failure.New(failure.InvalidJob, "path mappings are named %sN.from and .to, with N counting from 0 and no gaps", pathMappingPrefix)
		}
		s.PathMappings = append(s.PathMappings, PathMapping{strings.TrimSpace(s.Get(from, "")), strings.TrimSpace(s.Get(to, ""))})
	}
	return nil
}
