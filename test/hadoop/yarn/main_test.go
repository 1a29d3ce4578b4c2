//go:build hadoop

// Package yarn_test runs jobs against a real YARN, and breaks it under them.
//
// Each scenario takes a streaming job and a jar through the same fault at once.
// Nothing is timed from outside: tasks wait at a gate while the test acts.
package yarn_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/colinmarc/hdfs/v2"

	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
	"github.com/lifeboat-mr/lifeboat/test/internal/yarnjobs"
)

const user = "etl"

var (
	group      *servers.Group
	storage    *servers.HDFS
	files      *hdfs.Client
	shared     *servers.YARN
	clientJars string
	wordsJar   string
)

func TestMain(m *testing.M) {
	if err := runSuite(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runSuite(m *testing.M) (err error) {
	if clientJars, err = servers.Hack("hadoop-jars", "client"); err != nil {
		return err
	}
	if _, err = servers.ServerJars(); err != nil {
		return err
	}
	if err = servers.Isolate(); err != nil {
		return err
	}
	if group, err = servers.NewGroup(servers.Loopback); err != nil {
		return err
	}
	defer group.Close()
	if wordsJar, err = yarnjobs.BuildJar(group.Dir, clientJars); err != nil {
		return err
	}
	if storage, err = group.StartHDFS(servers.HDFSOptions{}); err != nil {
		return err
	}
	files, err = hdfs.NewClient(hdfs.ClientOptions{Addresses: []string{strings.TrimPrefix(storage.URI, "hdfs://")}, User: user})
	if err != nil {
		return err
	}
	defer files.Close()
	if err = putInput(storage); err != nil {
		return err
	}
	if shared, err = group.NewYARN(storage, servers.YARNOptions{}); err != nil {
		return err
	}
	defer shared.Stop()
	m.Run()
	return nil
}

func putInput(h *servers.HDFS) error {
	input := filepath.Join(group.Dir, "input")
	if err := os.WriteFile(input, []byte(yarnjobs.Input), 0o644); err != nil {
		return err
	}
	_, err := h.Shell("-put", input, "/input")
	return err
}

// healthy returns the shared cluster, with whatever an earlier test killed back up.
func healthy(t *testing.T) *servers.YARN {
	t.Helper()
	must(t, shared.Start())
	return shared
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
