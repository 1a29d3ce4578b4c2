package jvm

import (
	_ "embed" // for the runner
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
)

//go:generate ../../hack/generate-runner

//go:embed runner.jar
var runnerJar []byte

// placeRunner puts the runner's jar in the shared folder if there is one to be
// had, and otherwise in the scratch folder.
func (s *session) placeRunner(installed installation) (classSharing, error) {
	if cache := absoluteVariable(cacheVariable); cache != "" {
		if sharing, err := shareClasses(cache, installed); err == nil {
			return sharing, nil
		}
	}
	private := classSharing{runner: filepath.Join(s.scratch, "runner.jar"), finish: func(bool) {}}
	return private, os.WriteFile(private.runner, runnerJar, 0o600)
}

// commonEnvironment is added to the environment of every JVM. Without a UTF-8
// locale Java cannot open a file whose name is not ASCII. Each of malloc's arenas
// keeps memory that the budget cannot use.
var commonEnvironment = []string{"LC_ALL=C.UTF-8", "MALLOC_ARENA_MAX=2"}

// commonOptions returns the options that every JVM gets.
func (s *session) commonOptions() []string {
	options := []string{
		// Images hold anything from Java 8 up.
		"-XX:+IgnoreUnrecognizedVMOptions",
		fmt.Sprintf("-XX:ActiveProcessorCount=%d", s.budget.CPUs),
		// Hadoop's classes alone pass the default, at the price of a full collection.
		"-XX:MetaspaceSize=64m",
		// Once the heap has run out, nothing in the JVM can be trusted.
		"-XX:+ExitOnOutOfMemoryError",
		// Standard output is the driver's, and /tmp may be read-only.
		"-XX:+DisplayVMOutputToStderr",
		"-Xlog:disable", "-Xlog:all=error:stderr",
		"-XX:-UsePerfData",
		"--add-opens=java.base/java.net=ALL-UNNAMED",
		"-Dfile.encoding=UTF-8",
		"-Dlog4j.configuration=lifeboat-log4j.properties",
	}
	if kerberos := absoluteVariable("KRB5_CONFIG"); kerberos != "" {
		options = append(options, "-Djava.security.krb5.conf="+kerberos)
	}
	return options
}

// classPath returns the class path of a JVM. The runner comes first, so that its hook does.
func (s *session) classPath(installed installation, sharing classSharing) []string {
	jars, folders := []string{sharing.runner}, []string{s.settingsFolder(), absolute(conf.SiteDir())}
	if sharing.options == nil {
		return slices.Concat(jars, folders, installed.classPath)
	}
	// To share classes, folders must come last.
	for _, entry := range installed.classPath {
		if holdsJars(entry) {
			jars = append(jars, entry)
		} else {
			folders = append(folders, entry)
		}
	}
	return slices.Concat(jars, folders)
}

// driverClassPath returns the class path of the driver's JVM if the launcher's
// variables move HADOOP_CLASSPATH from its usual place at the end, and otherwise nil.
func (s *session) driverClassPath(installed installation, runner string) []string {
	others := slices.DeleteFunc(s.classPath(installed, classSharing{runner: runner}), func(entry string) bool {
		return slices.Contains(installed.userClassPath, entry) && !slices.Contains(installed.hadoopClassPath, entry)
	})
	switch {
	case len(installed.userClassPath) == 0:
		return nil
	case s.isolatesDriver(installed):
		return others
	case installed.env.Get("HADOOP_USER_CLASSPATH_FIRST") != "":
		return slices.Insert(others, 1, installed.userClassPath...)
	}
	return nil
}

// isolatesDriver reports whether the jar and HADOOP_CLASSPATH are to have a class
// loader that prefers their classes to those of Hadoop's libraries.
func (s *session) isolatesDriver(installed installation) bool {
	return s.driver.Jar != "" && strings.EqualFold(installed.env.Get("HADOOP_USE_CLIENT_CLASSLOADER"), "true")
}

// command prepares the driver's JVM.
func (s *session) command(installed installation, sharing classSharing) (*exec.Cmd, error) {
	temporary := filepath.Join(s.scratch, "tmp")
	if err := os.Mkdir(temporary, 0o700); err != nil {
		return nil, err
	}
	subcommand := "jar"
	if s.driver.Class != "" {
		subcommand = s.driver.Class[strings.LastIndexByte(s.driver.Class, '.')+1:]
	}
	launcherOptions, overruled := installed.env.javaOptions(subcommand)
	if len(overruled) > 0 {
		s.Log.Info("--memory sizes the driver's heap, so this has no effect: " + strings.Join(overruled, ", "))
	}
	classPath := s.driverClassPath(installed, sharing.runner)
	// Shared classes fit only the usual class path, and a JVM that has an agent refuses to save them.
	if classPath != nil || slices.ContainsFunc(launcherOptions, func(option string) bool {
		return strings.HasPrefix(option, "-javaagent") || strings.HasPrefix(option, "-agent")
	}) {
		sharing.options = nil
	}
	if classPath == nil {
		classPath = s.classPath(installed, sharing)
	}
	cmd := exec.Command(installed.java, slices.Concat(
		s.commonOptions(), s.driverHeapOptions(), []string{"-Djava.io.tmpdir=" + temporary}, launcherOptions,
		sharing.options, strings.Fields(s.JavaOptions), []string{"-cp", joinList(classPath...), "dev.lifeboat.runner.Main"})...)
	cmd.Dir = s.folder.path
	// The launcher exports CLASSPATH, which a driver's own Java children rely on.
	cmd.Env = slices.Concat(cmd.Environ(), installed.env.changes(), commonEnvironment, []string{"CLASSPATH=" + installed.exportedClassPath()})
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	return cmd, nil
}

func joinList(paths ...string) string {
	return strings.Join(slices.DeleteFunc(paths, func(p string) bool { return p == "" }), string(filepath.ListSeparator))
}

// absoluteVariable returns the path in an environment variable, made absolute.
func absoluteVariable(name string) string { return absolute(os.Getenv(name)) }

func absolute(path string) string {
	if full, err := filepath.Abs(path); path != "" && err == nil {
		return full
	}
	return path
}
