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

// command prepares the JVM.
func (s *session) command(installed installation, sharing classSharing) (*exec.Cmd, error) {
	temporary := filepath.Join(s.scratch, "tmp")
	if err := os.Mkdir(temporary, 0o700); err != nil {
		return nil, err
	}
	// The runner comes first so that its hook does. To share classes, folders must come last.
	jars, folders := []string{sharing.runner}, []string{s.settingsFolder(), absoluteVariable("HADOOP_CONF_DIR")}
	for _, entry := range installed.classPath {
		if holdsJars(entry) {
			jars = append(jars, entry)
		} else {
			folders = append(folders, entry)
		}
	}
	classPath := slices.Concat(jars, folders)
	if sharing.options == nil {
		classPath = slices.Concat(jars[:1], folders[:2], installed.classPath)
	}

	options := []string{
		// Images hold anything from Java 8 up.
		"-XX:+IgnoreUnrecognizedVMOptions",
		fmt.Sprintf("-Xmx%d", s.heap),
		fmt.Sprintf("-Xms%d", min(s.heap, 256*mebibyte)),
		fmt.Sprintf("-XX:ActiveProcessorCount=%d", s.budget.CPUs),
		// Throughput is all that counts, and this collector has the cheapest barriers.
		"-XX:+UseParallelGC",
		"-XX:+UseTransparentHugePages",
		// Hadoop's classes alone pass the default, at the price of a full collection.
		"-XX:MetaspaceSize=64m",
		// Tasks share the heap, so after one has exhausted it none can be trusted.
		"-XX:+ExitOnOutOfMemoryError",
		// Standard output is the driver's, and /tmp may be read-only.
		"-XX:+DisplayVMOutputToStderr",
		"-Xlog:disable", "-Xlog:all=error:stderr",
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
	cmd := exec.Command(installed.java, slices.Concat(options, sharing.options, strings.Fields(s.JavaOptions),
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
