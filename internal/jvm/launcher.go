package jvm

import (
	"cmp"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
)

// An environment derives from its variables what Hadoop's launcher script would give a JVM.
type environment struct{ conf.Environment }

// path returns the path in a variable, made absolute.
func (e environment) path(name string) string { return absolute(e.Get(name)) }

func (e environment) changes() (variables []string) {
	for _, name := range slices.Sorted(maps.Keys(e.Environment)) {
		variables = append(variables, name+"="+e.Environment[name])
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
		for option := range strings.FieldsSeq(e.Get(name)) {
			if memoryOption.MatchString(option) {
				overruled = append(overruled, option+" in "+name)
			} else {
				options = append(options, option)
			}
		}
	}
	for _, name := range []string{"HADOOP_HEAPSIZE", "HADOOP_HEAPSIZE_MAX", "HADOOP_HEAPSIZE_MIN"} {
		if e.Get(name) != "" {
			overruled = append(overruled, name)
		}
	}
	return options, overruled
}

var localeName = regexp.MustCompile(`^([a-z]{2,3})_([A-Z]{2})\b`)

// launcherProperties returns the system properties that the launcher derives from variables.
func (e environment) launcherProperties() (options []string) {
	home, level := e.path("HADOOP_HOME"), e.Get("HADOOP_LOGLEVEL")
	if logger := e.Get("HADOOP_ROOT_LOGGER"); logger != "" {
		level, _, _ = strings.Cut(logger, ",")
	}
	properties := map[string]string{
		"hadoop.home.dir":        home,
		"hadoop.id.str":          cmp.Or(e.Get("HADOOP_IDENT_STRING"), e.Get("USER")),
		"hadoop.log.dir":         e.path("HADOOP_LOG_DIR"),
		"hadoop.log.file":        cmp.Or(e.Get("HADOOP_LOGFILE"), "hadoop.log"),
		"hadoop.policy.file":     cmp.Or(e.Get("HADOOP_POLICYFILE"), "hadoop-policy.xml"),
		"hadoop.root.logger":     cmp.Or(e.Get("HADOOP_ROOT_LOGGER"), cmp.Or(level, "INFO")+",console"),
		"hadoop.security.logger": cmp.Or(e.Get("HADOOP_SECURITY_LOGGER"), "INFO,NullAppender"),
		"lifeboat.hadoop.log":    level,
	}
	libraries := e.Get("JAVA_LIBRARY_PATH")
	if home != "" {
		libraries = joinList(libraries, filepath.Join(home, "lib", "native"))
		properties["hadoop.log.dir"] = cmp.Or(properties["hadoop.log.dir"], filepath.Join(home, "logs"))
	}
	if libraries != "" {
		properties["java.library.path"] = joinList(libraries, e.Get("LD_LIBRARY_PATH"))
	}
	// The JVM's own locale is always C.UTF-8, but the caller's decides how the driver writes dates and numbers.
	if locale := localeName.FindStringSubmatch(cmp.Or(e.Get("LC_ALL"), e.Get("LC_MESSAGES"), e.Get("LANG"))); locale != nil {
		properties["user.language"], properties["user.country"] = locale[1], locale[2]
	}
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		if properties[name] != "" {
			options = append(options, "-D"+name+"="+properties[name])
		}
	}
	return options
}
