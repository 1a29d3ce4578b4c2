// Package jobspec turns a MapReduceJob into the command line that a person
// could have typed, and reads manifests without a cluster.
package jobspec

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/grammar"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

// A Host is the place where a command will run: a pod, or this machine.
type Host struct {
	// Binary is the path of lifeboat.
	Binary string
	// ConfigMapDir returns the folder that holds a ConfigMap's keys as files.
	ConfigMapDir func(name string) string
	// Keytab is the path of the keytab, if the job logs in with one.
	Keytab string
	// Options are further flags and generic options. They beat the spec's.
	Options []string
}

// Command returns the command that runs a valid spec.
func Command(spec *v1alpha1.MapReduceJobSpec, host Host) []string {
	options := slices.Concat(flags(spec), genericOptions(spec, host), host.Options)
	switch {
	case spec.Streaming != nil:
		return slices.Concat([]string{host.Binary, "streaming"}, options, streamingArgs(spec))
	case spec.Builtin != nil:
		call := grammar.Example{Name: spec.Builtin.Name, Input: spec.Input, Output: spec.Output, Own: spec.Builtin.Args}
		return slices.Concat([]string{host.Binary, "builtin"}, options, []string{call.Name}, positional(call.Args()))
	case spec.Jar != nil:
		command := slices.Concat([]string{host.Binary, "jar"}, options, []string{spec.Jar.URI})
		if spec.Jar.MainClass != "" {
			command = append(command, spec.Jar.MainClass)
		}
		return append(command, spec.Jar.Args...)
	case spec.Script != nil:
		return slices.Concat([]string{host.Binary, "exec"}, options, []string{"--"}, spec.Script.Command)
	default:
		return slices.Concat(spec.Program.Command, options, programArgs(spec))
	}
}

// Env returns the variables that lead Hadoop's client and ours to the site files.
func Env(spec *v1alpha1.MapReduceJobSpec, host Host) map[string]string {
	env := map[string]string{}
	if hadoop := spec.Hadoop; hadoop != nil && hadoop.ConfigMapRef != nil {
		dir := host.ConfigMapDir(hadoop.ConfigMapRef.Name)
		env["HADOOP_CONF_DIR"] = dir
		if hadoop.Kerberos != nil {
			env["KRB5_CONFIG"] = path.Join(dir, "krb5.conf")
		}
	}
	return env
}

// ConfigMaps returns the names of the ConfigMaps that Command and Env need as
// folders, each once.
func ConfigMaps(spec *v1alpha1.MapReduceJobSpec) []string {
	var names []string
	if spec.Hadoop != nil && spec.Hadoop.ConfigMapRef != nil {
		names = append(names, spec.Hadoop.ConfigMapRef.Name)
	}
	for _, source := range slices.Concat(spec.Files, spec.Archives, spec.LibJars) {
		if source.ConfigMapRef != nil {
			names = append(names, source.ConfigMapRef.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// HistoryFolder returns where a job's attempts leave their logs, or "" if nowhere.
func HistoryFolder(job *v1alpha1.MapReduceJob) string {
	if job.Spec.History == nil {
		return ""
	}
	uri := strings.TrimSuffix(strings.TrimSpace(job.Spec.History.URI), "/")
	return uri + "/" + path.Join(cmp.Or(job.Namespace, "default"), cmp.Or(job.Name, job.GenerateName))
}

// Property returns the generic option that sets one property.
func Property(name, value string) []string { return []string{"-D", name + "=" + value} }

// Quotation is Property for text that an earlier attempt wrote, which must not be expanded as a value is.
func Quotation(name, text string) []string {
	return Property(name, strings.ReplaceAll(text, "${", "{"))
}

func flags(spec *v1alpha1.MapReduceJobSpec) []string {
	flags := settingOptions(spec)
	if spec.Hadoop != nil {
		for _, mapping := range spec.Hadoop.PathMappings {
			flags = append(flags, "--path-mapping="+mapping.From+"="+mapping.To)
		}
		for _, mapping := range spec.Hadoop.StandbyMappings {
			flags = append(flags, "--standby-mapping="+mapping.From+"="+mapping.To)
		}
	}
	return flags
}

func genericOptions(spec *v1alpha1.MapReduceJobSpec, host Host) []string {
	var options []string
	for _, name := range slices.Sorted(maps.Keys(spec.Conf)) {
		options = append(options, Property(name, spec.Conf[name])...)
	}
	if spec.Reducers != nil {
		options = append(options, Property(conf.Reducers, fmt.Sprint(*spec.Reducers))...)
	}
	if spec.Hadoop != nil && spec.Hadoop.Kerberos != nil {
		options = append(options, Property(settings.KeytabProperty, host.Keytab)...)
	}
	ship := func(option string, sources []v1alpha1.FileSource) {
		// One option for each source keeps every word far below the kernel's limit.
		for _, source := range sources {
			uri := source.URI
			if source.ConfigMapRef != nil {
				uri = path.Join(host.ConfigMapDir(source.ConfigMapRef.Name), "*")
			}
			options = append(options, option, uri)
		}
	}
	ship("-files", spec.Files)
	ship("-archives", spec.Archives)
	ship("-libjars", spec.LibJars)
	return options
}

func streamingArgs(spec *v1alpha1.MapReduceJobSpec) []string {
	var args []string
	add := func(option, value string) {
		if value != "" {
			args = append(args, option, value)
		}
	}
	for _, input := range spec.Input {
		add("-input", input)
	}
	streaming := spec.Streaming
	add("-output", spec.Output)
	add("-mapper", streaming.Mapper)
	add("-combiner", streaming.Combiner)
	add("-reducer", streaming.Reducer)
	add("-inputformat", streaming.InputFormat)
	add("-outputformat", streaming.OutputFormat)
	add("-partitioner", streaming.Partitioner)
	for _, name := range slices.Sorted(maps.Keys(streaming.Env)) {
		add("-cmdenv", name+"="+streaming.Env[name])
	}
	return append(args, streaming.Args...)
}

func programArgs(spec *v1alpha1.MapReduceJobSpec) []string {
	if spec.Output == "" {
		return positional(spec.Input)
	}
	return positional(slices.Concat(spec.Input, []string{spec.Output}))
}

// positional keeps a first argument that looks like an option from being read as one.
func positional(args []string) []string {
	if len(args) > 0 && strings.HasPrefix(args[0], "-") {
		return append([]string{"--"}, args...)
	}
	return args
}
