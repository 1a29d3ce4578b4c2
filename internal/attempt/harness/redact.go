package harness

import (
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
)

// redactor returns what takes credentials out of text. Besides c it reads the
// name=value pairs among words, for the settings that only a driver or a
// program will parse, and for the environment that a command may print.
func redactor(c *conf.Conf, words []string) func(string) string {
	later := c.Clone()
	for _, word := range words {
		if name, value, ok := strings.Cut(strings.TrimPrefix(word, "-D"), "="); ok && name != "" {
			later.Set(name, value)
		}
	}
	// A word may have replaced a value of c, which is no less secret for that.
	first, second := later.Scrubber(), c.Scrubber()
	return func(text string) string { return second.Replace(first.Replace(text)) }
}
