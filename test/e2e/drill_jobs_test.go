//go:build e2e && minicluster

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lifeboat-mr/lifeboat/test/internal/programs"
)

// A jobKind is one sort of job in a night's mix. Each writes /night/NAME/out.
type jobKind struct {
	name string
	spec func(name string) string
}

// Like most that run every night, the Pig job and the script first remove what an earlier try left.
const (
	drillPig = `rmf $out;
words = FOREACH (LOAD '/input' AS (line:chararray)) GENERATE FLATTEN(TOKENIZE(line)) AS word;
STORE (FOREACH (GROUP words BY word) GENERATE group, COUNT(words)) INTO '$out';
`
	drillScript = `set -e
hadoop fs -rm -r -f "$2/draft" "$2/out"
mapred streaming -D mapreduce.job.maps=1 -files split.sh,sum.sh -cmdenv "GATE=$1" -input /input -output "$2/draft" -mapper split.sh -reducer sum.sh
hadoop fs -mv "$2/draft" "$2/out"
`
)

// prepareKinds uploads the night's programs. Streaming jobs and chains follow YARN from a small pod.
func (s *yarnSandbox) prepareKinds() []jobKind {
	s.create(&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: s.namespace, Name: "nightly"}, Data: map[string]string{"nightly.sh": drillScript}})
	pig, libraries := s.uploadPig()
	common := func(fallback string) string {
		return fmt.Sprintf(`
  placement: Auto
  fallback: {afterSeconds: %d, queuedSeconds: 120%s}
  hadoop: {configMapRef: {name: hadoop-conf}}%s`, int(drillGrace().Seconds()), fallback, etlPod)
	}
	return []jobKind{
		{"streaming", func(name string) string { return s.streamingSpec(name, "/night/"+name+"/out") + common(", "+largerPod) }},
		{"chain", func(name string) string {
			return fmt.Sprintf(`  jar: {uri: "hdfs:///words.jar", args: [%q, /input, /night/%s/first, /night/%[2]s/out]}`, s.gate(name), name) + common(", "+largerPod)
		}},
		{"pig", func(name string) string {
			return fmt.Sprintf(`  jar: {uri: %q, args: [-x, mapreduce, -p, out=/night/%s/out, "%s/pig/count.pig"]}
  libJars: [%s]`, pig, name, s.hdfs.URI, libraries) + common("")
		}},
		{"script", func(name string) string {
			return fmt.Sprintf(`  script: {command: [sh, nightly.sh, %q, /night/%s], repeatable: true}
  files: [{configMapRef: {name: scripts}}, {configMapRef: {name: nightly}}]`, s.gate(name), name) + common("")
		}},
	}
}

// uploadPig returns the URI of Pig's jar, and the items of its libJars.
func (s *yarnSandbox) uploadPig() (uri, libraries string) {
	jar, classPath := programs.Pig(s.t)
	script := filepath.Join(s.t.TempDir(), "count.pig")
	s.must(os.WriteFile(script, []byte(drillPig), 0o644))
	files, items := []string{script}, []string{}
	for _, entry := range filepath.SplitList(classPath) {
		found, err := filepath.Glob(entry)
		s.must(err)
		for _, library := range found {
			if files = append(files, library); library != jar {
				items = append(items, fmt.Sprintf(`{uri: "hdfs:///pig/%s"}`, filepath.Base(library)))
			}
		}
	}
	_, err := s.hdfs.Shell("-mkdir", "/pig")
	s.must(err)
	_, err = s.hdfs.Shell(append(append([]string{"-put"}, files...), "/pig")...)
	s.must(err)
	return "hdfs:///pig/" + filepath.Base(jar), strings.Join(items, ", ")
}
