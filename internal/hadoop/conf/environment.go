package conf

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// An Environment is the one in which Hadoop's launcher script would start a
// driver. It holds the variables that hadoop-env.sh changes in this process's own.
type Environment map[string]string

// environments holds a func() (Environment, error) for each list of scripts, so that they run once.
var environments sync.Map

// ReadEnvironment runs the hadoop-env.sh in siteDir and the user's .hadoop-env, as the launcher does.
func ReadEnvironment(siteDir string) (Environment, error) {
	var scripts []string
	for _, script := range [][2]string{{siteDir, "hadoop-env.sh"}, {os.Getenv("HOME"), ".hadoop-env"}} {
		path, _ := filepath.Abs(filepath.Join(script[0], script[1]))
		if _, err := os.Stat(path); script[0] != "" && err == nil {
			scripts = append(scripts, path)
		}
	}
	if len(scripts) == 0 {
		return Environment{}, nil
	}
	read, _ := environments.LoadOrStore(strings.Join(scripts, "\x00"), sync.OnceValues(func() (Environment, error) { return source(scripts) }))
	return read.(func() (Environment, error))()
}

// scriptLimit ends a script that hangs.
const scriptLimit = 2 * time.Minute

func source(scripts []string) (Environment, error) {
	shell, err := exec.LookPath("bash")
	if err != nil {
		shell = "/bin/sh"
	}
	ctx, cancel := context.WithTimeout(context.Background(), scriptLimit)
	defer cancel()
	// The launcher also sees variables that a script sets without exporting them.
	const program = `for script; do set -a --; . "$script" >&2; set +a; done; env -0`
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, shell, append([]string{"-c", program, shell}, scripts...)...)
	// A script may leave a program running, such as one that renews tickets, with these pipes open.
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &stdout, &stderr, time.Second
	if err := cmd.Run(); err != nil && !errors.Is(err, exec.ErrWaitDelay) || stdout.Len() == 0 {
		return nil, failure.New(failure.InvalidJob, "%s stopped the launch of the driver (%s): %s",
			strings.Join(scripts, " or "), cmp.Or(ctx.Err(), err, errors.New("exit status 0")).Error(), bytes.TrimSpace(stderr.Bytes()))
	}
	env := Environment{}
	for variable := range strings.SplitSeq(stdout.String(), "\x00") {
		name, value, _ := strings.Cut(variable, "=")
		// These belong to the shell, or name the site files that have been read already.
		isFixed := slices.Contains([]string{"", "_", "SHLVL", "PWD", "OLDPWD", "HADOOP_CONF_DIR"}, name)
		if !isFixed && value != os.Getenv(name) {
			env[name] = strings.ReplaceAll(value, "\r", "")
		}
	}
	return env, nil
}

// Lookup returns a variable, as the scripts or else this process have it.
func (e Environment) Lookup(name string) (string, bool) {
	if value, changed := e[name]; changed {
		return value, true
	}
	return os.LookupEnv(name)
}

// Get is Lookup, with "" for a variable that is not set.
func (e Environment) Get(name string) string {
	value, _ := e.Lookup(name)
	return value
}

// SystemProperties returns what -D options give every JVM of Hadoop's client.
func (e Environment) SystemProperties() map[string]string {
	properties := map[string]string{}
	for option := range strings.FieldsSeq(e.Get("HADOOP_OPTS") + " " + e.Get("HADOOP_CLIENT_OPTS")) {
		if assignment, ok := strings.CutPrefix(option, "-D"); ok {
			name, value, _ := strings.Cut(assignment, "=")
			properties[name] = value
		}
	}
	return properties
}
