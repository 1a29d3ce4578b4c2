package jvm

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/attempt/process"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// An environment is the one in which Hadoop's launcher script would start a
// driver. It holds the variables that hadoop-env.sh changes in this process's own.
type environment map[string]string

// readEnvironment runs the site's hadoop-env.sh and the user's .hadoop-env, as the launcher does.
func readEnvironment(ctx context.Context) (environment, error) {
	var scripts []string
	for _, script := range [][2]string{{absolute(conf.SiteDir()), "hadoop-env.sh"}, {os.Getenv("HOME"), ".hadoop-env"}} {
		path := filepath.Join(script[0], script[1])
		if _, err := os.Stat(path); script[0] != "" && err == nil {
			scripts = append(scripts, path)
		}
	}
	env := environment{}
	if len(scripts) == 0 {
		return env, nil
	}
	shell, err := exec.LookPath("bash")
	if err != nil {
		shell = "/bin/sh"
	}
	// The launcher also sees variables that a script sets without exporting them.
	const program = `for script; do set -a --; . "$script" >&2; set +a; done; env -0`
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(shell, append([]string{"-c", program, shell}, scripts...)...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := process.Run(ctx, cmd); err != nil || stdout.Len() == 0 {
		return nil, failure.New(failure.InvalidJob, "%s stopped the launch of the driver (%s): %s",
			strings.Join(scripts, " or "), cmp.Or(err, errors.New("exit status 0")).Error(), bytes.TrimSpace(stderr.Bytes()))
	}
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

func (e environment) get(name string) string {
	if value, changed := e[name]; changed {
		return value
	}
	return os.Getenv(name)
}

// path returns the path in a variable, made absolute.
func (e environment) path(name string) string { return absolute(e.get(name)) }

func (e environment) changes() (variables []string) {
	for _, name := range slices.Sorted(maps.Keys(e)) {
		variables = append(variables, name+"="+e[name])
	}
	return variables
}

// memoryOption matches the options that size the heap or pick its collector.
var memoryOption = regexp.MustCompile(`^(-Xm[xsn]|-XX:([+-]Use\w*GC$|(Max|Min|Initial)?(HeapSize|NewSize|RAM\w*)=|NewRatio=))`)

// javaOptions returns the options that the launcher would give the JVM of a
// subcommand such as "jar". It sets apart those that the memory budget overrules.
func (e environment) javaOptions(subcommand string) (options, overruled []string) {
	options = e.launcherProperties()
	// Recent launchers open these packages, for libraries that were written for Java 8.
	for name := range strings.FieldsSeq("java.io java.lang java.lang.reflect java.math java.text java.util " +
		"java.util.concurrent java.util.zip sun.security.util sun.security.x509") {
		options = append(options, "--add-opens=java.base/"+name+"=ALL-UNNAMED")
	}
	for _, name := range []string{"HADOOP_OPTS", "HADOOP_CLIENT_OPTS", "HADOOP_" + strings.ToUpper(subcommand) + "_OPTS"} {
		// The launcher splits these at spaces too, and gives quotes no meaning.
		for option := range strings.FieldsSeq(e.get(name)) {
			if memoryOption.MatchString(option) {
				overruled = append(overruled, option+" in "+name)
			} else {
				options = append(options, option)
			}
		}
	}
	for _, name := range []string{"HADOOP_HEAPSIZE", "HADOOP_HEAPSIZE_MAX", "HADOOP_HEAPSIZE_MIN"} {
		if e.get(name) != "" {
			overruled = append(overruled, name)
		}
	}
	return options, overruled
}

var localeName = regexp.MustCompile(`^([a-z]{2,3})_([A-Z]{2})\b`)

// launcherProperties returns the system properties that the launcher derives from variables.
func (e environment) launcherProperties() (options []string) {
	home, level := e.path("HADOOP_HOME"), e.get("HADOOP_LOGLEVEL")
	if logger := e.get("HADOOP_ROOT_LOGGER"); logger != "" {
		level, _, _ = strings.Cut(logger, ",")
	}
	properties := map[string]string{
		"hadoop.home.dir":        home,
		"hadoop.id.str":          cmp.Or(e.get("HADOOP_IDENT_STRING"), e.get("USER")),
		"hadoop.log.dir":         e.path("HADOOP_LOG_DIR"),
		"hadoop.log.file":        cmp.Or(e.get("HADOOP_LOGFILE"), "hadoop.log"),
		"hadoop.policy.file":     cmp.Or(e.get("HADOOP_POLICYFILE"), "hadoop-policy.xml"),
		"hadoop.root.logger":     cmp.Or(e.get("HADOOP_ROOT_LOGGER"), cmp.Or(level, "INFO")+",console"),
		"hadoop.security.logger": cmp.Or(e.get("HADOOP_SECURITY_LOGGER"), "INFO,NullAppender"),
		"lifeboat.hadoop.log":    level,
	}
	libraries := e.get("JAVA_LIBRARY_PATH")
	if home != "" {
		libraries = joinList(libraries, filepath.Join(home, "lib", "native"))
		properties["hadoop.log.dir"] = cmp.Or(properties["hadoop.log.dir"], filepath.Join(home, "logs"))
	}
	if libraries != "" {
		properties["java.library.path"] = joinList(libraries, e.get("LD_LIBRARY_PATH"))
	}
	// The JVM's own locale is always C.UTF-8, but the caller's decides how the driver writes dates and numbers.
	if locale := localeName.FindStringSubmatch(cmp.Or(e.get("LC_ALL"), e.get("LC_MESSAGES"), e.get("LANG"))); locale != nil {
		properties["user.language"], properties["user.country"] = locale[1], locale[2]
	}
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		if properties[name] != "" {
			options = append(options, "-D"+name+"="+properties[name])
		}
	}
	return options
}
