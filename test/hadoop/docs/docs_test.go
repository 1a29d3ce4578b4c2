//go:build hadoop

// Package docs runs the manual's commands that need Java and Hadoop.
package docs

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
	"github.com/lifeboat-mr/lifeboat/test/internal/manual"
)

func TestCommandsWork(t *testing.T) {
	jars := func(set string) string {
		return strings.TrimSpace(lifeboat.Succeed(t, exec.Command(lifeboat.Root(t, "hack", "hadoop-jars"), set)).Stdout)
	}
	env := []string{"LIFEBOAT_HADOOP_CLASSPATH=" + jars("client") + "/*", "EXAMPLES_JAR=" + jars("examples")}
	manual.RunAll(t, manual.Hadoop, func(*testing.T) []string { return env })
}
