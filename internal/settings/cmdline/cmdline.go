// Package cmdline reads what may follow any verb: Lifeboat's flags and Hadoop's
// generic options. Each of them becomes a property.
package cmdline

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

// Parse reads the site files, then the options that lead args.
// It returns the words from the first one that is not such an option. With an
// error it still returns the settings that were good, which say where to report it.
func Parse(args []string) (c *conf.Conf, rest []string, err error) {
	c = conf.New()
	if dir := conf.SiteDir(); dir != "" {
		if err = c.LoadSiteFiles(dir); err != nil {
			err = fmt.Errorf("HADOOP_CONF_DIR: %w", err)
		}
	}
	rest, badOption := ParseInto(c, args)
	return c, rest, cmp.Or(err, badOption)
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
			return nil, cmp.Or(err, failure.New(failure.InvalidJob, "%s needs a value: %s", option, option.Value))
		default:
			value, args = unquote(args[0]), args[1:]
		}
		if option.shipsInto != "" {
			shipped = append(shipped, func() error { return option.applyTo(c, value) })
		} else {
			err = cmp.Or(err, option.applyTo(c, value))
		}
	}
	for _, ship := range shipped {
		err = cmp.Or(err, ship())
	}
	if _, given := c.Raw(settings.ResumeProperty); !given && c.Pinned(settings.ScratchProperty) && c.Pinned(settings.RunIDProperty) {
		c.Set(settings.ResumeProperty, "true")
	}
	return args, err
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
