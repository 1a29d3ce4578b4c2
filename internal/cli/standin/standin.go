// Package standin lets Lifeboat stand in for hadoop, hdfs, mapred and yarn, so
// that the scripts and tools that call them need no edit.
//
// A call that may submit jobs runs as a Lifeboat job, with Hadoop's log lines and
// exit codes. Every other call goes to the site's own launcher or, where there is
// none or Lifeboat's settings must apply, straight to Hadoop's class.
package standin

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/grammar"
	"github.com/lifeboat-mr/lifeboat/internal/jvm"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

// The exit codes that are not a job's or a script's own.
const (
	exitFailed = 1
	// exitCannotRun and exitNotFound are the shell's. A script takes 1 from
	// `hadoop fs -test` for an answer, so a call that never ran must not give it.
	exitCannotRun, exitNotFound = 126, 127
	// exitRefused is the -1 with which Hadoop's tools refuse their arguments.
	exitRefused = 255
)

// Main runs argv, which starts with the path or the name of one of
// grammar.Launchers, and returns the code to exit with.
func Main(launcher string, argv []string) (exitCode int) {
	call := grammar.ReadCall(launcher, argv[1:])
	site := findSite(argv[0])
	site.export(call.SiteDir)
	if call.LogLevel != "" {
		setVariable(logLevelVariable, call.LogLevel)
	}
	script, err := inheritedScript()
	c, badSiteFiles := script.properties()
	err = cmp.Or(err, badSiteFiles)

	if call.SubmitsJobs() {
		addLauncherOptions(launcher)
		return runJobs(call, script, c, err)
	}
	ids := killTargets(call)
	killed, exitCode := killJobsHere(ids)
	if len(ids) > 0 && len(killed) == len(ids) {
		return exitCode
	}
	isKilled := func(word string) bool { return slices.Contains(killed, word) }
	argv, call.Args = slices.DeleteFunc(slices.Clone(argv), isKilled), slices.DeleteFunc(slices.Clone(call.Args), isKilled)

	s, badSetting := settings.Read(c)
	if err = cmp.Or(err, badSetting); err != nil && call.Class == grammar.FileShell {
		// A mapping that was lost would send the command to other files.
		return complain(exitCannotRun, err)
	}
	if own := site.launcher(launcher); own != "" && !needsOurSettings(call, s) {
		return complain(exitCannotRun, site.forward(own, argv[1:]))
	}
	addLauncherOptions(launcher)
	return runTool(launcher, call, s)
}

// addLauncherOptions gives the JVM the options that a site sets for yarn or mapred alone.
func addLauncherOptions(launcher string) {
	const variable = "HADOOP_CLIENT_OPTS"
	own := map[string]string{"yarn": os.Getenv("YARN_OPTS") + " " + os.Getenv("YARN_CLIENT_OPTS"), "mapred": os.Getenv("MAPRED_OPTS")}[launcher]
	if strings.TrimSpace(own) != "" {
		setVariable(variable, os.Getenv(variable)+" "+own)
	}
}

// needsOurSettings reports whether the site's launcher would miss a setting
// that decides which files the call reaches.
func needsOurSettings(call grammar.Call, s *settings.Settings) bool {
	isHadoops := func(name string) bool {
		return !settings.IsOwn(name) && !strings.HasPrefix(name, "mapreduce.") && name != conf.LibJars
	}
	return call.Class == grammar.FileShell && (len(s.PathMappings) > 0 || s.Principal != "" || slices.ContainsFunc(s.Explicit(), isHadoops))
}

// runTool does what the launcher would, where there are only Hadoop's jars.
func runTool(launcher string, call grammar.Call, s *settings.Settings) (exitCode int) {
	switch {
	case call.Verb == "classpath":
		return printClassPath(call.Args, s)
	case call.Class == "":
		return complain(exitFailed, failure.New(failure.InvalidJob,
			"this %s stands in for Hadoop's, which is not installed here, and has no command %q; see lifeboat help exec", launcher, call.Verb))
	}
	return becomeTool(jvm.Tool{Class: call.Class, Args: call.Args}, s)
}

func printClassPath(args []string, s *settings.Settings) (exitCode int) {
	list := strings.TrimSpace(os.Getenv(classPathVariable))
	switch {
	case list == "":
		return complain(exitNotFound, failure.New(failure.NeedsJava,
			"Hadoop's client is not installed here: put its bin folder on PATH too, or list its jars in %s", classPathVariable))
	case len(args) > 0:
		return becomeTool(jvm.Tool{Class: "org.apache.hadoop.util.Classpath", Args: args}, s)
	}
	entries := slices.DeleteFunc([]string{os.Getenv(siteDirVariable), list, os.Getenv("HADOOP_CLASSPATH")}, func(entry string) bool { return entry == "" })
	fmt.Println(strings.Join(entries, string(os.PathListSeparator)))
	return 0
}

func becomeTool(tool jvm.Tool, s *settings.Settings) (exitCode int) {
	folder, err := privateFolder()
	if err != nil {
		return complain(exitCannotRun, err)
	}
	cmd, err := tool.Command(s, folder)
	if failure.ReasonOf(err) == failure.NeedsJava {
		return complain(exitNotFound, err)
	} else if err == nil {
		err = become(cmd)
	}
	return complain(exitCannotRun, err)
}

// become replaces this process with cmd, which so gets its terminal and its
// signals, and gives the exit code. It returns only an error.
func become(cmd *exec.Cmd) error {
	if cmd.Err != nil {
		return cmd.Err
	}
	return fmt.Errorf("start %s: %w", cmd.Path, syscall.Exec(cmd.Path, cmd.Args, cmd.Environ()))
}

// complain prints err and returns exitCode.
func complain(exitCode int, err error) int {
	fmt.Fprintln(os.Stderr, "lifeboat:", report.Printable(err.Error()))
	return exitCode
}
