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

// VerbExec is the verb of a command that needs the stand-ins: a script, or a
// class that Hadoop runs by name. Its Args are those of `lifeboat exec`.
const VerbExec = "exec"

// ReadCommand reads a command that runs MapReduce jobs.
func ReadCommand(words []string) (line Command, err error) {
	const forms = `"hadoop jar", "mapred streaming", "hadoop distcp", "hadoop CLASS", a script's path or "lifeboat exec --"`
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
	if len(words) == 1 && strings.Contains(words[0], " ") && path.Ext(words[0]) != ".sh" {
		return line, failure.New(failure.InvalidJob, "the command is one word; leave out the quotes around it")
	}
	if len(words) == 0 {
		words = []string{""}
	}
	tool := path.Base(words[0])
	if tool != "lifeboat" && !slices.Contains(Launchers, tool) {
		if !isScript(words[0]) {
			return line, failure.New(failure.InvalidJob, "give a command that starts with %s", forms)
		}
		line.Verb, line.Args = VerbExec, append([]string{"--"}, words...)
		return line, nil
	}
	call, words := readOptions(words[1:])
	line.SiteDir = cmp.Or(call.SiteDir, line.SiteDir)
	switch {
	case slices.Contains([]string{VerbJar, VerbStreaming, "builtin"}, call.Verb), tool == "lifeboat" && call.Verb == VerbExec:
		line.Verb, line.Args = call.Verb, words
	case tool != "lifeboat" && ReadCall(tool, []string{call.Verb}).SubmitsJobs():
		line.Verb, line.Args = VerbExec, append([]string{"--", tool, call.Verb}, words...)
	default:
		return line, failure.New(failure.InvalidJob, "%q runs no MapReduce job; give %s", strings.TrimSpace(tool+" "+call.Verb), forms)
	}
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
