//go:build hadoop

// Package releases_test runs Lifeboat with each supported release of Hadoop and of
// Java, against that release's own HDFS and YARN. The tag long runs every pair.
package releases_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/test/internal/jars"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
)

// A pair is a release of Hadoop and a Java that it supports.
type pair struct {
	hadoop string
	java   int
}

func (p pair) String() string { return fmt.Sprintf("hadoop-%s-java-%d", p.hadoop, p.java) }

var (
	allPairs = []pair{{"2.10.2", 8}, {"3.1.1", 8}, {"3.3.6", 8}, {"3.3.6", 11}, {"3.4.2", 8}, {"3.4.2", 11}, {"3.4.2", 17}, {"3.5.0", 17}, {"3.5.0", 21}}
	// stock is what the lifeboat-hadoop image holds unless its build says otherwise.
	stock = pair{"3.4.2", 17}
)

// isOlderThan compares releases of Hadoop, whose first two numbers happen to sort as text.
func (p pair) isOlderThan(hadoop string) bool { return p.hadoop < hadoop }

// fetched holds what the hack scripts have printed, by their command lines.
var fetched = map[string]string{}

func (p pair) jars(set string) string { return fetched["hadoop-jars "+set+" "+p.hadoop] }
func (p pair) javaHome() string       { return fetched["jdk "+strconv.Itoa(p.java)] }

func fetch(lines ...string) {
	for _, line := range lines {
		words := strings.Fields(line)
		path, err := servers.Hack(words[0], words[1:]...)
		if err != nil {
			log.Fatal(err)
		}
		fetched[line] = path
	}
}

func TestMain(m *testing.M) {
	fetch("tool weed")
	for _, p := range allPairs {
		fetch("hadoop-jars client " + p.hadoop)
	}
	for _, p := range append([]pair{stock}, pairs...) {
		fetch("hadoop-jars server "+p.hadoop, "jdk "+strconv.Itoa(p.java))
	}
	for _, p := range pairsOnS3 {
		fetch("hadoop-jars s3a " + p.hadoop)
	}
	if err := servers.Isolate(); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

// buildJar compiles the tests' programs as an old job was: for Java 8, against the oldest Hadoop.
func buildJar(t *testing.T, sources ...string) string {
	t.Helper()
	classes := jars.Compile(t, append([]string{"--release", "8", "-cp", allPairs[0].jars("client") + "/*"}, sources...)...)
	path := filepath.Join(t.TempDir(), "app.jar")
	must(t, os.WriteFile(path, classes.Jar(t), 0o644))
	return path
}

func testdata(t *testing.T, name string) string {
	return lifeboat.Root(t, "test", "hadoop", "releases", "testdata", name)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
