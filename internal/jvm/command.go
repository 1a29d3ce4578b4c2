package jvm

import (
	"context"
	_ "embed" // for the runner
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/jvm/classdata"
)

//go:generate ../../hack/generate-runner

//go:embed runner.jar
var runnerJar []byte

// cacheVariable names the folder in which runs share Hadoop's classes. An empty value means none.
const cacheVariable = "LIFEBOAT_CACHE_DIR"

// cacheFolder returns "" for no cache. By default a pod has none, since nothing would
// read it again, and nor has a budget that is too small to map an archive into each JVM.
func (s *session) cacheFolder() string {
	if folder, isSet := os.LookupEnv(cacheVariable); isSet {
		return absolute(folder)
	}
	users, err := os.UserCacheDir()
	if err != nil || os.Getenv("KUBERNETES_SERVICE_HOST") != "" || s.budget.MemoryBytes < minMemoryForSharing {
		return ""
	}
	return filepath.Join(users, "lifeboat", "classes")
}

// placeRunner finds the runner's jar in the cache, or else writes it to the scratch folder.
func (s *session) placeRunner(installed installation) (err error) {
	if cache := s.cacheFolder(); cache != "" {
		if s.archive, err = classdata.Open(cache, installed.java, runnerJar, s.siteClassPath(installed.hadoopClassPath), s.scratch); err == nil {
			s.runner = s.archive.Runner
			return nil
		}
		s.Log.Debug("Hadoop's classes are not shared: " + err.Error())
	}
	s.runner = filepath.Join(s.scratch, "runner.jar")
	return os.WriteFile(s.runner, runnerJar, 0o600)
}

// shareLoadedClasses follows a run that did a whole job, since only that has loaded the classes worth sharing.
func (s *session) shareLoadedClasses(ctx context.Context) {
	if s.archive == nil || len(s.jobs) == 0 || s.DryRun {
		return
	}
	if err := s.archive.Learn(ctx, s.Log); err != nil {
		s.Log.Info("Hadoop's classes were not saved, which costs later jobs about a second: " + err.Error())
	}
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
		// The compilers wait five and ten times longer, and the first inlines little. They would otherwise spend a
		// third of a short job's CPU time on code that only starts Hadoop, and on each task's own classes.
		"-XX:Tier3InvocationThreshold=1000", "-XX:Tier3MinInvocationThreshold=500", "-XX:Tier3CompileThreshold=10000", "-XX:C1MaxInlineSize=10",
		"-XX:Tier4InvocationThreshold=50000", "-XX:Tier4MinInvocationThreshold=6000",
		"-XX:Tier4CompileThreshold=150000", "-XX:Tier4BackEdgeThreshold=400000",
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

// siteClassPath puts Lifeboat's settings and the site files before jars.
func (s *session) siteClassPath(jars []string) []string {
	return slices.DeleteFunc(slices.Concat([]string{s.settingsFolder(), absolute(conf.SiteDir())}, jars), func(entry string) bool { return entry == "" })
}

// classPath returns the class path of a JVM. The runner comes first, so that its hook does.
func (s *session) classPath(installed installation) []string {
	return append([]string{s.runner}, s.siteClassPath(installed.classPath)...)
}

// driverClassPath lets the launcher's variables move HADOOP_CLASSPATH from its usual place at the end.
func (s *session) driverClassPath(installed installation) []string {
	others := slices.DeleteFunc(s.classPath(installed), func(entry string) bool {
		return slices.Contains(installed.userClassPath, entry) && !slices.Contains(installed.hadoopClassPath, entry)
	})
	switch {
	case s.isolatesDriver(installed):
		return others
	case installed.env.Get("HADOOP_USER_CLASSPATH_FIRST") != "":
		return slices.Insert(others, 1, installed.userClassPath...)
	}
	return s.classPath(installed)
}

// isolatesDriver reports whether the jar and HADOOP_CLASSPATH are to have a class
// loader that prefers their classes to those of Hadoop's libraries.
func (s *session) isolatesDriver(installed installation) bool {
	return s.driver.Jar != "" && strings.EqualFold(installed.env.Get("HADOOP_USE_CLIENT_CLASSLOADER"), "true")
}

// command prepares the driver's JVM.
func (s *session) command(installed installation) (*exec.Cmd, error) {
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
	sharing, classPath := s.archive.Options(s.driverClassPath(installed))
	cmd := exec.Command(installed.java, slices.Concat(
		s.commonOptions(), s.driverHeapOptions(), []string{"-Djava.io.tmpdir=" + temporary}, launcherOptions,
		sharing, strings.Fields(s.JavaOptions), []string{"-cp", joinList(classPath...), "dev.lifeboat.runner.Main"})...)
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
