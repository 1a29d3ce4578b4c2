package cmdline

import (
	"errors"
	"fmt"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

// maxRunID leaves room for the id in a file name and in a YARN tag.
const maxRunID = 80

// A Flag is one of Lifeboat's flags or of Hadoop's generic options.
type Flag struct {
	// Name has no dashes.
	Name string
	// Value names the argument in help. A switch has none.
	Value string
	// Choices are the only values allowed, if there are any.
	Choices []string
	Usage   string
	// InManifest is true for a flag that a MapReduceJob has a place for.
	InManifest bool

	generic bool
	// shipsInto is the property that lists the files which the option ships.
	shipsInto string
	apply     func(c *conf.Conf, value string) error
}

// Flags are Lifeboat's own. Each pins a property, so it beats -D and a driver.
var Flags = append(flagsOfSettings(), Flag{
	Name: "path-mapping", Value: "FROM=TO", InManifest: true, apply: addMapping(settings.PathMapping.AddTo),
	Usage: "use TO for the paths below FROM; may be repeated",
}, Flag{
	Name: "standby-mapping", Value: "FROM=TO", InManifest: true, apply: addMapping(settings.PathMapping.AddStandbyTo),
	Usage: "a path mapping that applies only once HDFS is down; may be repeated",
})

func flagsOfSettings() (flags []Flag) {
	for i, setting := range settings.Table() {
		if setting.Flag == "" {
			continue
		}
		if setting.Default != "" {
			setting.Help += " (default: " + setting.Default + ")"
		}
		flags = append(flags, Flag{
			Name: setting.Flag, Value: setting.Argument, Choices: setting.Choices, Usage: setting.Help,
			InManifest: setting.Field != "" || setting.Property == settings.MemoryProperty,
			apply: func(c *conf.Conf, text string) error {
				// Parse stores the value, so each call needs a table of its own.
				_, err := settings.Table()[i].Parse(text)
				if setting.Property == settings.RunIDProperty {
					err = checkRunID(text)
				}
				if err == nil {
					c.Pin(setting.Property, text)
				}
				return err
			},
		})
	}
	return flags
}

// String spells the flag as it is typed.
func (f Flag) String() string {
	if f.generic {
		return "-" + f.Name
	}
	return "--" + f.Name
}

func (f Flag) applyTo(c *conf.Conf, value string) (err error) {
	switch {
	case value == "":
		err = fmt.Errorf("the value is empty; give %s", f.Value)
	case f.shipsInto != "":
		err = addShipped(c, f.shipsInto, value)
	default:
		err = f.apply(c, value)
	}
	if err != nil {
		return failure.Default(failure.InvalidJob, fmt.Errorf("%s: %w", f, err))
	}
	return nil
}

func checkRunID(id string) error {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-"
	if len(id) > maxRunID || strings.Trim(id, allowed) != "" || strings.Trim(id, ".") == "" {
		return fmt.Errorf("%q is not a name of up to %d letters, digits, dots, dashes and underscores", id, maxRunID)
	}
	return nil
}

func addMapping(add func(settings.PathMapping, *conf.Conf)) func(*conf.Conf, string) error {
	return func(c *conf.Conf, value string) error {
		from, to := cutMapping(value)
		if from == "" || to == "" {
			return errors.New("give FROM=TO, such as hdfs://prod/logs=file:///backup/logs")
		}
		add(settings.PathMapping{From: from, To: to}, c)
		return nil
	}
}

// cutMapping cuts at the = that an absolute path or a URI follows, because
// partitioned tables have folders such as day=24.
func cutMapping(value string) (from, to string) {
	for i := range len(value) {
		if rest := value[i+1:]; value[i] == '=' && (strings.HasPrefix(rest, "/") || hasScheme(rest)) {
			return value[:i], rest
		}
	}
	from, to, _ = strings.Cut(value, "=")
	return from, to
}
