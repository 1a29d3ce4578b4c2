package cmdline

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// Streaming holds the options of Hadoop Streaming, as they were typed.
type Streaming struct {
	// Input has one item for each path or glob.
	Input  []string
	Output string
	// A command that starts with the path of one of Files has that file's name instead.
	Mapper, Combiner, Reducer              string
	InputFormat, OutputFormat, Partitioner string
	NumReduceTasks                         string
	// Files are local. CacheFiles and CacheArchives are on the default file system.
	Files, CacheFiles, CacheArchives []string
	// CmdEnv and JobConf hold NAME=VALUE.
	CmdEnv, JobConf                        []string
	InputReader, IO, DFS, AdditionalConf   string
	MapDebug, ReduceDebug                  string
	LazyOutput, Background, Verbose, Debug bool
	Help                                   bool
	// Repeated names the options that take one value and were given more. As in
	// Hadoop, the first counts.
	Repeated []string
}

// target returns where an option's value goes, or nil if word is no option.
func (s *Streaming) target(word string) any {
	name, dashed := strings.CutPrefix(word, "-")
	if !dashed {
		return nil
	}
	return map[string]any{
		"input": &s.Input, "output": &s.Output, "mapper": &s.Mapper, "combiner": &s.Combiner, "reducer": &s.Reducer,
		"inputformat": &s.InputFormat, "outputformat": &s.OutputFormat, "partitioner": &s.Partitioner,
		"numReduceTasks": &s.NumReduceTasks, "file": &s.Files, "cacheFile": &s.CacheFiles, "cacheArchive": &s.CacheArchives,
		"cmdenv": &s.CmdEnv, "jobconf": &s.JobConf, "inputreader": &s.InputReader, "io": &s.IO, "dfs": &s.DFS,
		"additionalconfspec": &s.AdditionalConf, "mapdebug": &s.MapDebug, "reducedebug": &s.ReduceDebug,
		"lazyOutput": &s.LazyOutput, "background": &s.Background, "verbose": &s.Verbose, "debug": &s.Debug,
		"help": &s.Help, "info": &s.Help,
	}[strings.TrimPrefix(name, "-")]
}

// ParseStreaming reads the words that follow the generic options.
func ParseStreaming(args []string) (*Streaming, error) {
	s := &Streaming{}
	for len(args) > 0 {
		option, target := args[0], s.target(args[0])
		args = args[1:]
		if target == nil {
			return nil, unexpected(option)
		}
		if isOn, isSwitch := target.(*bool); isSwitch {
			*isOn = true
			continue
		}
		// A list takes every word up to the next option, so a shell may expand a glob.
		_, takesMany := target.(*[]string)
		takesMany = takesMany && target != &s.CmdEnv && target != &s.JobConf
		n := 0
		for n < len(args) && s.target(args[n]) == nil && !IsOption(args[n]) && (n == 0 || takesMany) {
			s.store(option, target, unquote(args[n]))
			n++
		}
		if n == 0 || slices.Contains(args[:n], "") {
			return nil, failure.New(failure.InvalidJob, "%s needs a value", option)
		}
		args = args[n:]
	}
	if !s.Help && (s.Input == nil || s.Output == "") {
		return nil, failure.New(failure.InvalidJob, "a streaming job needs -input PATH and -output DIR")
	}
	for _, command := range []*string{&s.Mapper, &s.Combiner, &s.Reducer} {
		*command = s.withShippedName(*command)
	}
	return s, nil
}

// ApplyOldOptions adds to c the options that are older spellings of generic ones.
func (s *Streaming) ApplyOldOptions(c *conf.Conf) error {
	var generic []string
	add := func(option string, values ...string) {
		for _, value := range values {
			if value != "" {
				generic = append(generic, option, value)
			}
		}
	}
	add("-fs", s.DFS)
	add("-conf", s.AdditionalConf)
	add("-D", s.JobConf...)
	add("-files", conf.JoinPaths(s.Files))
	_, err := ParseInto(c, generic)
	return err
}

func (s *Streaming) store(option string, target any, value string) {
	switch target := target.(type) {
	case *string:
		if *target == "" {
			*target = value
		} else if *target != value {
			s.Repeated = append(s.Repeated, option)
		}
	case *[]string:
		if target == &s.CmdEnv || target == &s.JobConf {
			*target = append(*target, value)
		} else {
			*target = append(*target, conf.SplitPathArgument(value)...)
		}
	}
}

func unexpected(word string) error {
	// What follows an = may be a credential.
	name, _, _ := strings.Cut(word, "=")
	switch {
	case IsOption(word):
		return failure.New(failure.InvalidJob, "%s must come before -input and the other streaming options", name)
	case strings.HasPrefix(word, "-"):
		return failure.New(failure.InvalidJob, "%s is not a streaming option, or is not followed by a space", name)
	}
	return failure.New(failure.InvalidJob, "unexpected %q: put quotes around a command that has arguments", name)
}

func (s *Streaming) withShippedName(command string) string {
	program, _, _ := strings.Cut(command, " ")
	named, err := os.Stat(program)
	if err != nil {
		return command
	}
	for _, file := range s.Files {
		if shipped, err := os.Stat(file); err == nil && !shipped.IsDir() && os.SameFile(named, shipped) {
			return filepath.Base(file) + command[len(program):]
		}
	}
	return command
}

// unquote drops the double quotes around a whole value, as Hadoop's parser does.
// Schedulers that start it without a shell rely on that.
func unquote(value string) string {
	if len(value) > 2 && value[0] == '"' && strings.IndexByte(value[1:], '"') == len(value)-2 {
		return value[1 : len(value)-1]
	}
	return value
}
