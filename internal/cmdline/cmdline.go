// Package cmdline reads what may follow any verb: Lifeboat's flags and Hadoop's
// generic options. Each of them becomes a property.
package cmdline

import (
	"os"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/conf"
	"github.com/lifeboat-mr/lifeboat/internal/failure"
)

// Parse reads the site files in HADOOP_CONF_DIR, then the options that lead args.
// It returns the words from the first one that is not such an option.
func Parse(args []string) (c *conf.Conf, rest []string, err error) {
	c = conf.New()
	if dir := os.Getenv("HADOOP_CONF_DIR"); dir != "" {
		if err := c.LoadSiteFiles(dir); err != nil {
			return nil, nil, failure.New(failure.ReasonOf(err), "HADOOP_CONF_DIR: %w", err)
		}
	}
	rest, err = ParseInto(c, args)
	return c, rest, err
}

// ParseInto adds to c the flags and generic options that lead args, in any order.
func ParseInto(c *conf.Conf, args []string) (rest []string, err error) {
	// Shipped files add to the lists that -D may set, so they go last.
	var shipped []func() error
	for len(args) > 0 {
		if args[0] == "--" {
			args = args[1:]
			break
		}
		option, value, hasValue := find(args[0])
		if option == nil {
			break
		}
		args = args[1:]
		switch {
		case hasValue:
		case option.Value == "":
			value = "true"
		case len(args) == 0:
			return nil, failure.New(failure.InvalidJob, "%s needs a value: %s", option, option.Value)
		default:
			value, args = unquote(args[0]), args[1:]
		}
		if option.ships {
			shipped = append(shipped, func() error { return option.applyTo(c, value) })
		} else if err := option.applyTo(c, value); err != nil {
			return nil, err
		}
	}
	for _, ship := range shipped {
		if err := ship(); err != nil {
			return nil, err
		}
	}
	if _, given := c.Raw(conf.Resume); !given && c.Pinned(conf.ScratchDir) && c.Pinned(conf.RunID) {
		c.Set(conf.Resume, "true")
	}
	return args, nil
}

// IsOption reports whether word starts a flag or a generic option.
func IsOption(word string) bool {
	option, _, _ := find(word)
	return option != nil
}

// find returns the option that word names, and the value if word holds it too.
// Hadoop's parser takes one dash or two.
func find(word string) (option *Flag, value string, hasValue bool) {
	name, dashed := strings.CutPrefix(word, "-")
	if !dashed {
		return nil, "", false
	}
	if property, ok := strings.CutPrefix(name, "D"); ok && property != "" {
		name = "D=" + property
	}
	name, value, hasValue = strings.Cut(strings.TrimPrefix(name, "-"), "=")
	for _, table := range [][]Flag{Flags, GenericOptions} {
		for i := range table {
			if table[i].Name == name {
				return &table[i], value, hasValue
			}
		}
	}
	return nil, "", false
}
