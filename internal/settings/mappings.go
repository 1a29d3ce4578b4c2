package settings

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// A PathMapping sends the paths below From to To. Both are as the user typed them.
type PathMapping struct{ From, To string }

// A mappingList is the prefix of the numbered properties that hold one list of mappings.
type mappingList string

const (
	pathMappings    mappingList = "lifeboat.path.mapping."
	standbyMappings mappingList = "lifeboat.standby.mapping."
)

// PathMappingProperties names the two properties of path mapping n, counting from 0.
func PathMappingProperties(n int) (from, to string) { return pathMappings.properties(n) }

// StandbyMappingProperties names the two properties of standby mapping n, counting from 0.
func StandbyMappingProperties(n int) (from, to string) { return standbyMappings.properties(n) }

// AddTo puts m after the path mappings that c has.
func (m PathMapping) AddTo(c *conf.Conf) { pathMappings.add(c, m) }

// AddStandbyTo puts m after the standby mappings that c has.
func (m PathMapping) AddStandbyTo(c *conf.Conf) { standbyMappings.add(c, m) }

func (l mappingList) properties(n int) (from, to string) {
	prefix := string(l) + strconv.Itoa(n)
	return prefix + ".from", prefix + ".to"
}

func (l mappingList) has(property string) bool { return strings.HasPrefix(property, string(l)) }

func (l mappingList) add(c *conf.Conf, m PathMapping) {
	for n := 0; ; n++ {
		from, to := l.properties(n)
		if _, taken := c.Raw(from); !taken {
			c.Pin(from, m.From)
			c.Pin(to, m.To)
			return
		}
	}
}

func (l mappingList) read(c *conf.Conf, mappings *[]PathMapping) error {
	named := slices.DeleteFunc(c.Names(), func(name string) bool { return !l.has(name) })
	for n := 0; 2*n < len(named); n++ {
		from, to := l.properties(n)
		if !slices.Contains(named, from) || !slices.Contains(named, to) {
			return failure.New(failure.InvalidJob, "path mappings are named %sN.from and .to, with N counting from 0 and no gaps", l)
		}
		*mappings = append(*mappings, PathMapping{strings.TrimSpace(c.Get(from, "")), strings.TrimSpace(c.Get(to, ""))})
	}
	return nil
}
