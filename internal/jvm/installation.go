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
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

const classPathVariable = "LIFEBOAT_HADOOP_CLASSPATH"

// An installation is the Java and the Hadoop of this machine.
type installation struct {
	java string
	// classPath is absolute, since the JVM runs in another folder.
	classPath []string
}

func findInstallation(ctx context.Context) (installation, error) {
	java, err := findProgram("java", "JAVA_HOME")
	if err != nil {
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
	found := installation{java: java}
	for _, entry := range filepath.SplitList(list + string(filepath.ListSeparator) + os.Getenv("HADOOP_CLASSPATH")) {
		if entry = strings.TrimSpace(entry); entry == "" {
			continue
		}
		if entry, err = filepath.Abs(entry); err != nil {
			return installation{}, err
		}
		if !slices.Contains(found.classPath, entry) {
			found.classPath = append(found.classPath, entry)
		}
	}
	if !slices.ContainsFunc(found.classPath, holdsJars) {
		return installation{}, failure.New(failure.NeedsJava,
			"%s names no jar; a folder of jars is written as DIR/*", source)
	}
	return found, nil
}

// addTools adds the jars of Streaming, DistCp and the like, which `hadoop classpath` leaves out.
func (i *installation) addTools() {
	home := absoluteVariable("HADOOP_HOME")
	if tools := filepath.Join(home, "share", "hadoop", "tools", "lib", "*"); home != "" && holdsJars(tools) && !slices.Contains(i.classPath, tools) {
		i.classPath = append(i.classPath, tools)
	}
}

// findProgram looks in the bin folder of the home that a variable names, then on PATH.
func findProgram(name, homeVariable string) (string, error) {
	path, err := exec.LookPath(name)
	if home := os.Getenv(homeVariable); home != "" {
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
	hadoop, err := findProgram("hadoop", "HADOOP_HOME")
	if err != nil {
		return "", failure.New(failure.NeedsJava,
			"this job needs Hadoop's client: put `hadoop` on PATH, list its jars in %s, or use the lifeboat-hadoop image",
			classPathVariable)
	}
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(hadoop, "classpath")
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := process.Run(ctx, cmd); err != nil {
		return "", failure.New(failure.NeedsJava, "%s classpath: %w: %s", hadoop, err, bytes.TrimSpace(stderr.Bytes()))
	}
	// A site's hadoop-env.sh may print lines of its own first.
	lines := strings.Split(strings.TrimSpace(stdout.String()), "\n")
	return lines[len(lines)-1], nil
}

func holdsJars(entry string) bool {
	if folder, wildcard := strings.CutSuffix(entry, "*"); wildcard {
		files, _ := os.ReadDir(folder)
		return slices.ContainsFunc(files, func(file os.DirEntry) bool { return strings.HasSuffix(file.Name(), ".jar") })
	}
	info, err := os.Stat(entry)
	return err == nil && !info.IsDir()
}
