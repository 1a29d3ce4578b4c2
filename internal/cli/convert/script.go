package convert

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/grammar"
	"github.com/lifeboat-mr/lifeboat/internal/settings/cmdline"
)

const classPathVariable = "HADOOP_CLASSPATH"

// readScript reads the command of `lifeboat exec`. The local files that it is
// known to need go to the script's folder in the pod, and it names them there.
func (c *converter) readScript(command []string) (err error) {
	command = slices.Clone(command)
	c.spec.Script = &v1alpha1.Script{Command: command, Repeatable: c.options.Repeatable}
	program := path.Base(command[0])
	if slices.Contains(grammar.Launchers, program) {
		command[0] = program
		call := grammar.ReadCall(program, command[1:])
		return c.carryGenericFiles(command[len(command)-min(len(call.Args), len(command)):])
	}
	at := grammar.ScriptIn(command)
	if at < 0 {
		return nil
	}
	if at > 0 {
		command[0] = program // The image's interpreter may lie elsewhere.
	}
	c.note("Only %s itself was looked for. If it needs other files, list them: lifeboat exec -files A,B -- COMMAND.", command[at])
	if _, err := os.Stat(command[at]); err != nil && (filepath.IsAbs(command[at]) || c.options.Image != "" || c.ships(command[at])) {
		return nil
	}
	if command[at], err = c.carry(command[at]); at == 0 {
		command[0] = "./" + command[0]
	}
	return err
}

// ships reports whether the command's options put a file of that name in the script's folder.
func (c *converter) ships(name string) bool {
	return slices.ContainsFunc(conf.SplitPaths(c.conf.Get(conf.CacheFiles, "")), func(uri string) bool {
		return path.Base(uri) == path.Clean(name) || strings.HasSuffix(uri, "#"+path.Clean(name))
	})
}

// carry puts a local file in the script's folder, and returns its name there.
func (c *converter) carry(name string) (string, error) {
	uri, err := cmdline.LocalURI(name)
	if err != nil || !strings.HasPrefix(uri, "file:") {
		return name, err
	}
	uri, alias, hasAlias := strings.Cut(uri, "#")
	if !slices.Contains(conf.SplitPaths(c.conf.Get(conf.CacheFiles, "")), uri) {
		c.conf.AddPaths(conf.CacheFiles, uri)
	}
	if hasAlias {
		return path.Base(uri) + "#" + alias, nil
	}
	return path.Base(uri), nil
}

// carryAll is carry for each item of a list, in which a * stands for the files that match it.
func (c *converter) carryAll(list, separator string) (string, error) {
	var names []string
	for item := range strings.SplitSeq(list, separator) {
		matches, _ := filepath.Glob(item)
		if len(matches) == 0 && item != "" {
			matches = []string{item}
		}
		for _, match := range matches {
			name, err := c.carry(match)
			if err != nil {
				return "", err
			}
			names = append(names, name)
		}
	}
	return strings.Join(names, separator), nil
}

// carryGenericFiles rewrites the generic options that lead a class's args.
func (c *converter) carryGenericFiles(args []string) (err error) {
	for i := 0; err == nil && i < len(args) && cmdline.IsOption(args[i]); i++ {
		option, value, joined := strings.Cut(args[i], "=")
		if !joined && i+1 < len(args) {
			i++
			value = args[i]
		}
		if slices.Contains([]string{"files", "archives", "libjars", "conf"}, strings.TrimLeft(option, "-")) {
			if args[i], err = c.carryAll(value, ","); joined {
				args[i] = option + "=" + args[i]
			}
		}
	}
	return err
}

// carryClassPath brings the jars in which a class that is run by name is found.
func (c *converter) carryClassPath() (err error) {
	command := c.spec.Script.Command
	env := &c.spec.Pod.Env
	at := slices.IndexFunc(*env, func(v corev1.EnvVar) bool { return v.Name == classPathVariable })
	namesClass := slices.Contains(grammar.Launchers, command[0]) && slices.Contains(command, grammar.ReadCall(command[0], command[1:]).Class)
	if list := os.Getenv(classPathVariable); at < 0 && list != "" && namesClass {
		at, *env = len(*env), append(*env, corev1.EnvVar{Name: classPathVariable, Value: list})
	}
	if at < 0 {
		return nil
	}
	entries := filepath.SplitList((*env)[at].Value)
	for i, entry := range entries {
		matches, _ := filepath.Glob(entry)
		if info, err := os.Stat(entry); len(matches) == 0 || err == nil && info.IsDir() {
			c.note("%s in %s is no jar on this machine, so the pod must have it.", entry, classPathVariable)
		} else if entries[i], err = c.carryAll(entry, ":"); err != nil {
			return err
		}
	}
	(*env)[at].Value = strings.Join(entries, ":")
	return nil
}
