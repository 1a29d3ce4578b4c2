package convert

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
)

// A command is a shell command line, taken apart up to Hadoop's verb.
type command struct {
	// env holds the NAME=value words that lead it.
	env     []string
	siteDir string
	verb    string
	args    []string
}

func readCommand(words []string) (line command, err error) {
	const forms = `"hadoop jar", "yarn jar", "mapred streaming" or a lifeboat job`
	for ; len(words) > 0; words = words[1:] {
		name, value, assigns := strings.Cut(words[0], "=")
		if !assigns || len(validation.IsCIdentifier(name)) > 0 {
			break
		}
		if name == "HADOOP_CONF_DIR" {
			line.siteDir = value
		} else {
			line.env = append(line.env, words[0])
		}
	}
	if len(words) == 1 && strings.Contains(words[0], " ") {
		return line, invalid("the command is one word; leave out the quotes around it")
	}
	if len(words) == 0 || !slices.Contains([]string{"hadoop", "yarn", "mapred", "lifeboat"}, path.Base(words[0])) {
		return line, invalid("give a command that starts with %s", forms)
	}
	tool := path.Base(words[0])
	for words = words[1:]; len(words) > 1 && slices.Contains([]string{"--config", "--loglevel"}, words[0]); words = words[2:] {
		if words[0] == "--config" {
			line.siteDir = cmp.Or(words[1], line.siteDir)
		}
	}
	if len(words) == 0 || !slices.Contains([]string{"jar", "streaming", "builtin"}, words[0]) {
		return line, invalid("%q runs no MapReduce job; give %s", strings.Join(append([]string{tool}, words[:min(len(words), 1)]...), " "), forms)
	}
	line.verb, line.args = words[0], words[1:]
	return line, nil
}
