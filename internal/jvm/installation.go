package jvm

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/attempt/process"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/jvm/classdata"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

const classPathVariable = "LIFEBOAT_HADOOP_CLASSPATH"

// An installation is the Java and the Hadoop of this machine.
type installation struct {
	java string
	// classPath is hadoopClassPath and then userClassPath, which is HADOOP_CLASSPATH.
	// Their entries are absolute, since the JVM runs in another folder.
	classPath, hadoopClassPath, userClassPath []string
	env                                       environment
}

func findInstallation(ctx context.Context) (found installation, err error) {
	if found.env.Environment, err = conf.ReadEnvironment(conf.SiteDir()); err != nil {
		return installation{}, err
	}
	if found.java, err = findProgram("java", found.env.Get("JAVA_HOME")); err != nil {
		return installation{}, failure.New(failure.NeedsJava,
			"this job needs Java, which is not on PATH or in JAVA_HOME: install Java 17, or use the lifeboat-hadoop image")
	}
	list, source := os.Getenv(classPathVariable), classPathVariable
	if strings.TrimSpace(list) == "" {
		if list, err = askHadoop(ctx); err != nil {
			return installation{}, err
		}
		source = "`hadoop classpath`"
	}
	user := found.env.Get("HADOOP_CLASSPATH")
	found.classPath, found.hadoopClassPath, found.userClassPath = entriesOf(joinList(list, user)), entriesOf(list), entriesOf(user)
	if !slices.ContainsFunc(found.classPath, holdsJars) {
		return installation{}, failure.New(failure.NeedsJava,
			"%s names no jar; a folder of jars is written as DIR/*", source)
	}
	return found, nil
}

func entriesOf(classPath string) []string {
	entries := []string{}
	for _, entry := range filepath.SplitList(classPath) {
		if entry = absolute(strings.TrimSpace(entry)); entry != "" && !slices.Contains(entries, entry) {
			entries = append(entries, entry)
		}
	}
	return entries
}

// addTools adds the jars of Streaming, DistCp and the like, which `hadoop classpath` leaves out.
func (i *installation) addTools() {
	home := i.env.path("HADOOP_HOME")
	if tools := filepath.Join(home, "share", "hadoop", "tools", "lib", "*"); home != "" && holdsJars(tools) && !slices.Contains(i.classPath, tools) {
		i.classPath = append(i.classPath, tools)
	}
}

func (i installation) exportedClassPath() string {
	return joinList(append([]string{absolute(conf.SiteDir())}, i.classPath...)...)
}

// findProgram looks in the bin folder of home, if that is not empty, and then on PATH.
func findProgram(name, home string) (string, error) {
	path, err := exec.LookPath(name)
	if home != "" {
		if inHome, notThere := exec.LookPath(filepath.Join(home, "bin", name)); notThere == nil {
			path, err = inHome, nil
		}
	}
	if err != nil {
		return "", err
	}
	return filepath.Abs(path)
}

func askHadoop(ctx context.Context) (string, error) {
	hadoop, err := findProgram("hadoop", os.Getenv("HADOOP_HOME"))
	if err != nil {
		return "", failure.New(failure.NeedsJava,
			"this job needs Hadoop's client: put `hadoop` on PATH, list its jars in %s, or use the lifeboat-hadoop image",
			classPathVariable)
	}
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(hadoop, "classpath")
	// The user's entries are added later, each JVM's in their own place.
	cmd.Env = append(cmd.Environ(), "HADOOP_CLASSPATH=", "HADOOP_USER_CLASSPATH_FIRST=")
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := process.Run(ctx, cmd); err != nil {
		return "", failure.New(failure.NeedsJava, "%s classpath: %w: %s", hadoop, err, bytes.TrimSpace(stderr.Bytes()))
	}
	// A site's hadoop-env.sh may print lines of its own first.
	lines := strings.Split(strings.TrimSpace(stdout.String()), "\n")
	return lines[len(lines)-1], nil
}

func holdsJars(entry string) bool {
	return slices.ContainsFunc(classdata.Expand([]string{entry}), func(file string) bool {
		info, err := os.Stat(file)
		return err == nil && !info.IsDir()
	})
}
