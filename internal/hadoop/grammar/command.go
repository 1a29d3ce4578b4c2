// Package grammar reads the command lines of Hadoop's launchers and examples.
package grammar

import (
	"cmp"
	"go/token"
	"path"
	"slices"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// A Command is a shell command line, taken apart up to Hadoop's verb.
type Command struct {
	// Env holds the NAME=value words that lead it.
	Env, Args     []string
	SiteDir, Verb string
}

// ReadCommand reads a command that runs a MapReduce job.
func ReadCommand(words []string) (line Command, err error) {
	const forms = `"hadoop jar", "yarn jar", "mapred streaming" or a lifeboat job`
	for ; len(words) > 0; words = words[1:] {
		name, value, assigns := strings.Cut(words[0], "=")
		if !assigns || !token.IsIdentifier(strings.ToUpper(name)) {
			break
		}
		if name == "HADOOP_CONF_DIR" {
			line.SiteDir = value
		} else {
			line.Env = append(line.Env, words[0])
		}
	}
	if len(words) == 1 && strings.Contains(words[0], " ") {
		return line, failure.New(failure.InvalidJob, "the command is one word; leave out the quotes around it")
	}
	if len(words) == 0 || !slices.Contains([]string{"hadoop", "yarn", "mapred", "lifeboat"}, path.Base(words[0])) {
		return line, failure.New(failure.InvalidJob, "give a command that starts with %s", forms)
	}
	tool := path.Base(words[0])
	for words = words[1:]; len(words) > 1 && slices.Contains([]string{"--config", "--loglevel"}, words[0]); words = words[2:] {
		if words[0] == "--config" {
			line.SiteDir = cmp.Or(words[1], line.SiteDir)
		}
	}
	if len(words) == 0 || !slices.Contains([]string{"jar", "streaming", "builtin"}, words[0]) {
		return line, failure.New(failure.InvalidJob, "%q runs no MapReduce job; give %s", strings.Join(append([]string{tool}, words[:min(len(words), 1)]...), " "), forms)
	}
	line.Verb, line.Args = words[0], words[1:]
	return line, nil
}

// IsStreamingJar reports whether a path or URI names Hadoop's Streaming jar. The
// file need not exist, since the Go engine has no use for it.
func IsStreamingJar(name string) bool {
	base := strings.ToLower(path.Base(name))
	version, ok := strings.CutPrefix(base, "hadoop-streaming")
	version, isJar := strings.CutSuffix(version, ".jar")
	// A version starts with a digit, or is a pattern that no shell expanded.
	// Anything else, such as hadoop-streaming-formats.jar, is someone's own.
	version = strings.TrimPrefix(version, "-")
	return ok && isJar && (version == "" || strings.ContainsAny(version[:1], "0123456789*"))
}
