package grammar

import (
	"slices"
	"strings"
	"unicode"
)

// Launchers are the programs in the bin folder of a Hadoop client.
var Launchers = []string{"hadoop", "hdfs", "mapred", "yarn"}

// The classes that callers tell apart.
const (
	FileShell     = "org.apache.hadoop.fs.FsShell"
	StreamingMain = "org.apache.hadoop.streaming.HadoopStreaming"
	JobClient     = "org.apache.hadoop.mapred.JobClient"
	Applications  = "org.apache.hadoop.yarn.client.cli.ApplicationCLI"
)

// The verbs of a Call that may submit jobs. Each of Hadoop's ways to say one of
// them is read as that verb.
const (
	VerbJar       = "jar"
	VerbStreaming = "streaming"
	VerbClass     = "class"
)

// A subcommand is a word that one or more launchers take for a class.
type subcommand struct {
	launchers, class string
	submitsJobs      bool
}

var subcommands = map[string]subcommand{
	"streaming": {"mapred", StreamingMain, true},
	"distcp":    {"hadoop mapred", "org.apache.hadoop.tools.DistCp", true},
	"archive":   {"hadoop mapred", "org.apache.hadoop.tools.HadoopArchives", true},
	"distch":    {"hadoop", "org.apache.hadoop.tools.DistCh", true},
	"pipes":     {"hadoop mapred", "org.apache.hadoop.mapred.pipes.Submitter", true},

	"fs":                 {"hadoop", FileShell, false},
	"dfs":                {"hadoop hdfs", FileShell, false},
	"version":            {"hadoop hdfs mapred yarn", "org.apache.hadoop.util.VersionInfo", false},
	"checknative":        {"hadoop", "org.apache.hadoop.util.NativeLibraryChecker", false},
	"conftest":           {"hadoop", "org.apache.hadoop.util.ConfTest", false},
	"credential":         {"hadoop", "org.apache.hadoop.security.alias.CredentialShell", false},
	"dtutil":             {"hadoop", "org.apache.hadoop.security.token.DtUtilShell", false},
	"key":                {"hadoop", "org.apache.hadoop.crypto.key.KeyShell", false},
	"dfsadmin":           {"hadoop hdfs", "org.apache.hadoop.hdfs.tools.DFSAdmin", false},
	"fsck":               {"hadoop hdfs", "org.apache.hadoop.hdfs.tools.DFSck", false},
	"getconf":            {"hdfs", "org.apache.hadoop.hdfs.tools.GetConf", false},
	"groups":             {"hdfs", "org.apache.hadoop.hdfs.tools.GetGroups", false},
	"haadmin":            {"hdfs", "org.apache.hadoop.hdfs.tools.DFSHAAdmin", false},
	"job":                {"hadoop mapred", JobClient, false},
	"queue":              {"hadoop mapred", "org.apache.hadoop.mapred.JobQueueClient", false},
	"yarn queue":         {"yarn", "org.apache.hadoop.yarn.client.cli.QueueCLI", false},
	"app":                {"yarn", Applications, false},
	"application":        {"yarn", Applications, false},
	"applicationattempt": {"yarn", Applications, false},
	"container":          {"yarn", Applications, false},
	"cluster":            {"yarn", "org.apache.hadoop.yarn.client.cli.ClusterCLI", false},
	"logs":               {"yarn", "org.apache.hadoop.yarn.client.cli.LogsCLI", false},
	"node":               {"yarn", "org.apache.hadoop.yarn.client.cli.NodeCLI", false},
	"rmadmin":            {"yarn", "org.apache.hadoop.yarn.client.cli.RMAdminCLI", false},
}

// A Call is the command line of one of the Launchers.
type Call struct {
	SiteDir, LogLevel string
	// Verb is empty when there is none.
	Verb string
	// Class is the main class, unless the verb is jar or is not known here.
	Class string
	// Args are what the jar or the class is given. Those of a jar start with it.
	Args []string
}

// SubmitsJobs reports whether the call may run MapReduce jobs.
func (c Call) SubmitsJobs() bool {
	return c.Verb == VerbJar || c.Verb == VerbStreaming || c.Verb == VerbClass
}

// readOptions reads a launcher's own options, and the verb that ends them.
func readOptions(words []string) (call Call, rest []string) {
	for ; len(words) > 0 && call.Verb == ""; words = words[1:] {
		switch word := words[0]; {
		case word == "--config" && len(words) > 1:
			call.SiteDir, words = words[1], words[1:]
		case word == "--loglevel" && len(words) > 1:
			call.LogLevel, words = words[1], words[1:]
		case word != "--debug" && word != "--buildpaths":
			call.Verb = word
		}
	}
	return call, words
}

// ReadCall reads the words that follow a launcher's name.
func ReadCall(launcher string, words []string) Call {
	call, words := readOptions(words)
	call.Args = words
	known, isQualified := subcommands[launcher+" "+call.Verb]
	if !isQualified {
		known = subcommands[call.Verb]
	}
	switch {
	case slices.Contains(strings.Fields(known.launchers), launcher):
		if call.Class = known.class; known.submitsJobs {
			call.Verb = VerbClass
		} else if call.Class == Applications {
			// This class serves several verbs, and wants to be told which.
			call.Args = append([]string{call.Verb}, words...)
		}
	case call.Verb == FileShell:
		call.Verb, call.Class = "fs", FileShell
	case call.Verb == "org.apache.hadoop.util.RunJar":
		call.Verb = VerbJar
	case call.Verb == VerbClass, call.Verb == VerbStreaming, looksLikeClass(call.Verb):
		call.Verb, call.Class = VerbClass, call.Verb
	}
	return call.findStreaming()
}

// looksLikeClass tells a class from a subcommand, of which a site may add its own.
func looksLikeClass(word string) bool {
	return word != "" && word[0] != '-' && (strings.Contains(word, ".") || unicode.IsUpper(rune(word[0])))
}

func (c Call) findStreaming() Call {
	if c.Verb == VerbJar && len(c.Args) > 0 && IsStreamingJar(c.Args[0]) {
		c.Verb, c.Class, c.Args = VerbClass, StreamingMain, c.Args[1:]
	}
	if c.Class != StreamingMain || len(c.Args) == 0 {
		return c
	}
	switch c.Args[0] {
	case "dumptb", "loadtb", "-help", "-info": // These are other programs of the same jar, or print its usage.
	case "streamjob":
		c.Verb, c.Args = VerbStreaming, c.Args[1:]
	default:
		c.Verb = VerbStreaming
	}
	return c
}
