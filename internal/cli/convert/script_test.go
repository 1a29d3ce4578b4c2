package convert

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestScripts(t *testing.T) {
	inFolderWith(t, map[string]string{"bin/nightly.sh": "hadoop fs -ls", "map.py": "", "lib/a.jar": "a", "lib/b.jar": "b", "app.jar": "c"})
	t.Setenv("HADOOP_CLASSPATH", "app.jar")
	for command, want := range map[string]string{
		"bin/nightly.sh 2026-12-24 map.py":                               "nightly: [./nightly.sh 2026-12-24 map.py] [nightly.sh] []",
		"/bin/bash -eu bin/nightly.sh -D x":                              "nightly: [bash -eu nightly.sh -D x] [nightly.sh] []",
		"lifeboat exec --placement Auto -files map.py -- bin/nightly.sh": "nightly: [./nightly.sh] [map.py nightly.sh] []",
		"lifeboat exec -files bin/nightly.sh -- sh nightly.sh":           "nightly: [sh nightly.sh] [nightly.sh] []",
		"sh -c true":   "sh: [sh -c true] [] []",
		"/opt/etl/run": "run: [/opt/etl/run] [] []",
		"/usr/bin/hadoop --loglevel WARN distcp -update /a /b":      "distcp: [hadoop distcp -update /a /b] [] []",
		"hadoop com.example.Etl -Da=b -files map.py#m,hdfs:///x in": "etl: [hadoop com.example.Etl -Da=b -files map.py#m,hdfs:///x in] [app.jar map.py] [etl app.jar]",
		"HADOOP_CLASSPATH=lib/*:/opt/x yarn Etl":                    "etl: [yarn Etl] [a.jar b.jar] [a.jar:b.jar:/opt/x]",
	} {
		m, _, _ := converted(t, Options{Repeatable: true, NameSuffix: "-x"}, strings.Fields(command)...)
		spec := m.Jobs[0].Spec
		var files, env []string
		for _, configMap := range m.ConfigMaps {
			files = slices.Sorted(maps.Keys(configMap.Data))
		}
		for _, variable := range spec.Pod.Env {
			env = append(env, variable.Value)
		}
		if got := fmt.Sprint(strings.TrimSuffix(m.Jobs[0].Name, "-x"), ": ", spec.Script.Command, files, env); got != want || !spec.Script.Repeatable {
			t.Errorf("%s:\n got %s\nwant %s", command, got, want)
		}
	}
}

func TestAScriptsCredentialsBecomeReferences(t *testing.T) {
	inFolderWith(t, nil)
	if _, text, _ := converted(t, Options{}, "hadoop", "distcp", "-Dfs.s3a.secret.key=hush", "/a", "s3a://b/"); strings.Contains(text, "hush") {
		t.Error(text)
	}
}

func TestLargeFilesAreUploadedByContent(t *testing.T) {
	big := strings.Repeat("x", 2<<20)
	inFolderWith(t, map[string]string{"big.jar": big, "my list": big})
	dir := t.TempDir()
	options := Options{Upload: true, UploadDir: dir, Claims: []string{"shared:" + dir}}
	folder := filepath.Join(dir, fmt.Sprintf("%x", sha256.Sum256([]byte(big))))
	var uploads []os.FileInfo
	for range 2 {
		m, _, _ := converted(t, options, "hadoop", "jar", "big.jar", "-files", "my list")
		if spec := m.Jobs[0].Spec; spec.Jar.URI != "file:"+folder+"/big.jar" || spec.Files[0].URI != "file:"+folder+"/my_list#my list" {
			t.Errorf("the jar is %s, and the files are %v", spec.Jar.URI, spec.Files)
		}
		info, _ := os.Stat(filepath.Join(folder, "big.jar"))
		uploads = append(uploads, info)
	}
	content, _ := os.ReadFile(filepath.Join(folder, "big.jar"))
	if left, _ := os.ReadDir(folder); string(content) != big || len(left) != 2 || !os.SameFile(uploads[0], uploads[1]) {
		t.Errorf("the folder holds %v, or the jar is wrong or was uploaded twice", left)
	}

	options.Claims = nil
	if _, err := Convert([]string{"hadoop", "jar", "big.jar"}, options); err == nil || !strings.Contains(err.Error(), "a pod cannot reach") {
		t.Errorf("an upload to this machine's disk gives %v", err)
	}
}
