package jvm

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// A Tool is one of Hadoop's programs that submit no job, such as its file shell.
type Tool struct {
	Class string
	Args  []string
}

// dataCommands are the file shell's commands that may run long enough to repay
// the optimising compiler. The rest end sooner without it.
var dataCommands = []string{"-appendToFile", "-cat", "-copyFromLocal", "-copyToLocal", "-cp", "-get", "-getmerge", "-moveFromLocal", "-put", "-text"}

// Command prepares the tool's JVM, with the login and the path mappings of s. It
// needs no process beside it, and so leaves the runner's jar in folder.
func (t Tool) Command(s *settings.Settings, folder string) (*exec.Cmd, error) {
	installed, err := findInstallation(context.Background())
	if err != nil {
		return nil, err
	}
	orders, err := toolOrders(s)
	if err != nil {
		return nil, err
	}
	runner := filepath.Join(folder, fmt.Sprintf("runner-%.8x.jar", sha256.Sum256(runnerJar)))
	if _, err := os.Stat(runner); err != nil {
		draft := filepath.Join(folder, rand.Text())
		if err := os.WriteFile(draft, runnerJar, 0o600); err != nil {
			return nil, errors.Join(err, os.Remove(draft))
		}
		if err := os.Rename(draft, runner); err != nil {
			return nil, err
		}
	}

	options := slices.Concat([]string{
		"-XX:+IgnoreUnrecognizedVMOptions", "-XX:-UsePerfData", "-XX:+DisplayVMOutputToStderr", "-Dfile.encoding=UTF-8",
		"-Dlog4j.configuration=lifeboat-log4j.properties", "-Dlifeboat.hadoop.log=INFO",
	}, installed.env.launcherProperties())
	if !slices.ContainsFunc(t.Args, func(word string) bool { return slices.Contains(dataCommands, word) }) {
		options = append(options, "-XX:TieredStopAtLevel=1")
	}
	if kerberos := os.Getenv("KRB5_CONFIG"); kerberos != "" {
		options = append(options, "-Djava.security.krb5.conf="+kerberos)
	}
	// A tool has no memory budget, so the site's heap sizes apply.
	options = append(options, strings.Fields(installed.env.Get("HADOOP_OPTS")+" "+installed.env.Get("HADOOP_CLIENT_OPTS"))...)
	classPath := joinList(runner, installed.exportedClassPath())
	cmd := exec.Command(installed.java, slices.Concat(options, []string{"-cp", classPath, "dev.lifeboat.runner.Tool", t.Class}, t.Args)...)
	cmd.Env = slices.Concat(cmd.Environ(), installed.env.changes(), commonEnvironment, []string{"LIFEBOAT_TOOL=" + string(orders)})
	return cmd, nil
}

// toolOrders returns the part of a launch that Tool.java reads.
func toolOrders(s *settings.Settings) (text []byte, err error) {
	orders := launch{Mappings: []mapping{}, LocalSettings: jobSettings(s.Conf), Principal: s.Principal, Keytab: s.Keytab}
	if orders.User, err = storage.User(s); err != nil {
		orders.User = "uid" + strconv.Itoa(os.Getuid())
	}
	if orders.CallerFolder, err = os.Getwd(); err != nil {
		return nil, err
	}
	if len(s.PathMappings) > 0 {
		// The files that stand for HDFS's must not gain a .crc file each.
		orders.LocalSettings["fs.file.impl"] = "dev.lifeboat.runner.fs.PlainLocalFileSystem"
	}
	if err := (&session{Attempt: &attempt.Attempt{Settings: s}}).addMappings(&orders); err != nil {
		return nil, err
	}
	return json.Marshal(orders)
}
