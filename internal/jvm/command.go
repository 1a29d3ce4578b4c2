package jvm

import (
	_ "embed" // for the runner
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

//go:generate ../../hack/generate-runner

//go:embed runner.jar
var runnerJar []byte

// javaOptionsProperty holds more options for the JVM, separated by spaces.
const javaOptionsProperty = "lifeboat.java.opts"

// command writes the runner into the scratch folder and prepares its JVM.
func (s *session) command(installed installation) (*exec.Cmd, error) {
	runner, temporary := filepath.Join(s.scratch, "runner.jar"), filepath.Join(s.scratch, "tmp")
	if err := os.WriteFile(runner, runnerJar, 0o600); err != nil {
		return nil, err
	}
	if err := os.Mkdir(temporary, 0o700); err != nil {
		return nil, err
	}
	// The runner comes first so that its hook does. The site files beat any in Hadoop's jars.
	classPath := []string{runner, s.settingsFolder()}
	if siteFiles := absoluteVariable("HADOOP_CONF_DIR"); siteFiles != "" {
		classPath = append(classPath, siteFiles)
	}
	classPath = append(classPath, installed.classPath...)

	options := []string{
		// Images hold anything from Java 8 up.
		"-XX:+IgnoreUnrecognizedVMOptions",
		fmt.Sprintf("-Xmx%d", s.heap),
		fmt.Sprintf("-Xms%d", min(s.heap, 256*mebibyte)),
		fmt.Sprintf("-XX:ActiveProcessorCount=%d", s.budget.CPUs),
		// Throughput is all that counts, and this collector has the cheapest barriers.
		"-XX:+UseParallelGC",
		// Hadoop's classes alone pass the default, at the price of a full collection.
		"-XX:MetaspaceSize=64m",
		// Tasks share the heap, so after one has exhausted it none can be trusted.
		"-XX:+ExitOnOutOfMemoryError",
		// Standard output is the driver's, and /tmp may be read-only.
		"-XX:+DisplayVMOutputToStderr",
		"-XX:-UsePerfData",
		"--add-opens=java.base/java.net=ALL-UNNAMED",
		"-Djava.io.tmpdir=" + temporary,
		"-Dfile.encoding=UTF-8",
		"-Dlog4j.configuration=lifeboat-log4j.properties",
	}
	if kerberos := absoluteVariable("KRB5_CONFIG"); kerberos != "" {
		options = append(options, "-Djava.security.krb5.conf="+kerberos)
	}
	if home := absoluteVariable("HADOOP_HOME"); home != "" {
		options = append(options, "-Djava.library.path="+joinList(filepath.Join(home, "lib", "native"), os.Getenv("LD_LIBRARY_PATH")))
	}
	cmd := exec.Command(installed.java, slices.Concat(options, strings.Fields(s.Conf.Get(javaOptionsProperty, "")),
		[]string{"-cp", joinList(classPath...), "dev.lifeboat.runner.Main"})...)
	cmd.Dir = s.folder.path
	// Without a UTF-8 locale Java cannot open a file whose name is not ASCII. Each
	// of malloc's arenas keeps memory that the budget cannot use.
	cmd.Env = append(cmd.Environ(), "LC_ALL=C.UTF-8", "MALLOC_ARENA_MAX=2")
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	return cmd, nil
}

func joinList(paths ...string) string {
	return strings.Join(slices.DeleteFunc(paths, func(p string) bool { return p == "" }), string(filepath.ListSeparator))
}

// absoluteVariable returns the path in an environment variable, made absolute.
func absoluteVariable(name string) string {
	path := os.Getenv(name)
	if absolute, err := filepath.Abs(path); path != "" && err == nil {
		return absolute
	}
	return path
}
