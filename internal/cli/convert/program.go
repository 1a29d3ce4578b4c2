package convert

import (
	"path"
	"slices"
	"strings"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/grammar"
	"github.com/lifeboat-mr/lifeboat/internal/settings/cmdline"
)

func (c *converter) readProgram(verb string, args []string) error {
	args, err := cmdline.ParseInto(c.conf, args)
	switch {
	case err != nil:
		return err
	case verb == "streaming":
		return c.readStreaming(args)
	case len(args) == 0 || strings.HasPrefix(args[0], "-"):
		return invalid("%q must be followed by the program to run", verb)
	case verb == grammar.VerbExec:
		return c.readScript(args)
	case verb == "builtin":
		return c.readBuiltin(args[0], args[1:])
	case grammar.IsStreamingJar(args[0]):
		return c.readProgram("streaming", args[1:])
	}
	return c.readJar(args[0], args[1:])
}

// programName is what the job is called when nothing names it.
func (c *converter) programName() string {
	switch jar := c.spec.Jar; {
	case jar != nil && jar.MainClass != "":
		return path.Ext(jar.MainClass)
	case jar != nil:
		return strings.TrimSuffix(path.Base(jar.URI), ".jar")
	case c.spec.Builtin != nil:
		return c.spec.Builtin.Name
	case c.spec.Script != nil:
		return scriptName(c.spec.Script.Command)
	}
	return "streaming"
}

func scriptName(command []string) string {
	if slices.Contains(grammar.Launchers, command[0]) && len(command) > 1 {
		return command[1][strings.LastIndexByte(command[1], '.')+1:]
	}
	file := path.Base(command[max(grammar.ScriptIn(command), 0)])
	return strings.TrimSuffix(file, path.Ext(file))
}

func (c *converter) readBuiltin(name string, args []string) error {
	args, err := cmdline.ParseInto(c.conf, args)
	if err != nil {
		return err
	}
	call, err := grammar.ReadExample(name, args)
	c.spec.Builtin, c.spec.Input, c.spec.Output = &v1alpha1.Builtin{Name: name, Args: call.Own}, call.Input, call.Output
	return err
}

// readJar leaves the driver its arguments, but for the generic options that
// name local files: those have to travel with the job.
func (c *converter) readJar(uri string, args []string) (err error) {
	jar := &v1alpha1.Jar{}
	c.spec.Jar = jar
	if jar.URI, err = cmdline.LocalURI(uri); err != nil {
		return err
	}
	if len(args) > 0 && isClassName(args[0]) {
		jar.MainClass, args = args[0], args[1:]
	}
	// A driver such as Hadoop's examples takes a program's name first.
	if len(args) > 1 && !strings.HasPrefix(args[0], "-") && cmdline.IsOption(args[1]) {
		jar.Args, args = slices.Clone(args[:1]), args[1:]
	}
	var lifted []string
	for len(args) > 1 && cmdline.IsOption(args[0]) {
		name, _, joined := strings.Cut(strings.TrimLeft(args[0], "-"), "=")
		option := args[:2]
		if joined {
			option = args[:1]
		}
		if slices.Contains([]string{"files", "archives", "libjars", "conf"}, name) {
			lifted = append(lifted, option...)
		} else {
			jar.Args = append(jar.Args, option...)
		}
		args = args[len(option):]
	}
	jar.Args = append(jar.Args, args...)
	_, err = cmdline.ParseInto(c.conf, lifted)
	return err
}

// isClassName only picks the field. The pod's command has the word in the same
// place either way, and the jar's manifest decides what it means.
func isClassName(word string) bool {
	simple := strings.TrimPrefix(path.Ext(word), ".")
	return simple != "" && simple[0] >= 'A' && simple[0] <= 'Z' && !strings.ContainsAny(word, "-/:= ")
}
