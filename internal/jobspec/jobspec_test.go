package jobspec

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

const (
	header    = "apiVersion: lifeboat.dev/v1alpha1\nkind: MapReduceJob\nmetadata: {name: words}\n"
	wordCount = "builtin: {name: wordcount}, input: [in], output: out"
)

func jobText(spec string) string { return header + "spec: {" + spec + "}\n" }

func load(t *testing.T, text string) *Manifest {
	t.Helper()
	manifest := &Manifest{}
	if err := manifest.Load(strings.NewReader(text)); err != nil {
		t.Fatal(err)
	}
	return manifest
}

func TestCommand(t *testing.T) {
	host := Host{Binary: "lifeboat", Keytab: "/keytab", ConfigMapDir: func(name string) string { return "/maps/" + name }}
	for spec, want := range map[string]string{
		"builtin: {name: wordcount}, input: [a, b], output: out, mapParallelism: 8, reduceParallelism: 4, mapperThreads: 2, reducers: 0": "lifeboat|builtin|--map-parallelism=8|--reduce-parallelism=4|--mapper-threads=2|-D|mapreduce.job.reduces=0|wordcount|a|b|out",

		"builtin: {name: grep, args: ['-?[0-9]+', '0']}, input: [a, b], output: out": "lifeboat|builtin|grep|a,b|out|-?[0-9]+|0",
		"builtin: {name: teragen, args: ['10']}, output: out, outputPolicy: Replace": "lifeboat|builtin|--output-policy=Replace|teragen|10|out",
		"program: {command: [/app]}, input: [-files], output: out":                   "/app|--|-files|out",
		"program: {command: [/app]}, conf: {b: '', a: 'x = y'}":                      "/app|-D|a=x = y|-D|b=",

		`streaming: {mapper: "map.py 'a b'", combiner: c, reducer: r, inputFormat: I, outputFormat: O, partitioner: P, env: {K: v}, args: [-lazyOutput]},
		 input: [a, b], output: out, files: [{configMapRef: {name: scripts}}, {uri: "s3a://b/f#g"}], archives: [{uri: t.zip}]`: "lifeboat|streaming|-files|/maps/scripts/*|-files|s3a://b/f#g|-archives|t.zip|-input|a|-input|b|-output|out|-mapper|map.py 'a b'|" +
			"-combiner|c|-reducer|r|-inputformat|I|-outputformat|O|-partitioner|P|-cmdenv|K=v|-lazyOutput",

		`jar: {uri: a.jar, mainClass: Main, args: [-D, x=y, in]}, libJars: [{uri: lib.jar}], retryPolicy: BeforeStart,
		 placement: Auto, fallback: {afterSeconds: 30, maxInputSize: 2Ki},
		 hadoop: {kerberos: {principal: etl, keytabSecretKeyRef: {name: s, key: k}}, pathMappings: [{from: /day=1, to: /b}]}`: "lifeboat|jar|--retry-policy=BeforeStart|--placement=Auto|--fallback-after=30|--fallback-max-input=2048|" +
			"-D|lifeboat.kerberos.principal=etl|--path-mapping=/day=1=/b|-D|lifeboat.kerberos.keytab=/keytab|-libjars|lib.jar|a.jar|Main|-D|x=y|in",
	} {
		job := load(t, jobText(strings.ReplaceAll(spec, "\t", ""))).Jobs[0]
		if got := strings.Join(Command(&job.Spec, host), "|"); got != want {
			t.Errorf("%s\n got %s\nwant %s", spec, got, want)
		}
	}
}

// A change to these values would rerun every job in every cluster.
func TestRunIDNeverChanges(t *testing.T) {
	for spec, want := range map[string]string{
		wordCount: "0097540d0720bc94",
		"streaming: {mapper: m, combiner: c, reducer: r, inputFormat: i, outputFormat: o, partitioner: p, env: {a: b}, args: [x]}, input: [in], " +
			"output: out, reducers: 0, conf: {a: '<b>'}, files: [{uri: f}], archives: [{configMapRef: {name: a}}], libJars: [{uri: l}], rerun: r": "ef33a0ca7a60fac5",
		"jar: {uri: u, mainClass: m, args: [a]}":    "41469d979dc9dcb5",
		"program: {command: [p]}, mapperThreads: 2": "d470a3b7eebea64b",
	} {
		job := load(t, jobText(spec)).Jobs[0]
		job.UID = "uid"
		if got := RunID(job); got != want {
			t.Errorf("%s: the run is %s, want %s", spec, got, want)
		}
	}
}

func TestManifestsAsPeopleSaveThem(t *testing.T) {
	const configMap = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: scripts}\ndata:\n  a.sh: |\n    echo é\n    cat\n"
	job := header + "spec:\n  builtin: {name: wordcount}\n  input:\n  - in\n  output: out\n"
	clean := configMap + "---\n" + job
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	item := func(text string) string {
		return "- " + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n  ") + "\n"
	}
	want := load(t, clean)
	if spec := want.Jobs[0].Spec; *spec.BackoffLimit != 2 || spec.RetryPolicy != "Always" || want.ConfigMaps[0].Data["a.sh"] != "echo é\ncat\n" {
		t.Fatalf("the clean file gives %+v", want)
	}
	for name, text := range map[string]string{
		"CRLF":                  strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":                    strings.ReplaceAll(clean, "\n", "\r"),
		"byte order mark":       "\ufeff---\n" + clean,
		"UTF-16":                utf16,
		"comments and gaps":     "# a comment\n\n--- # first\n" + configMap + "---\n---\n# nothing\n---\n" + job + "...\n",
		"no final line end":     strings.TrimSpace(clean),
		"empty fields":          clean + "  conf:\n  reducers:\n",
		"status from a cluster": clean + "status: {phase: Succeeded, fromTheFuture: 1}\n",
		"list from kubectl get": "apiVersion: v1\nkind: List\nitems:\n" + item(configMap) + item(job),
		"JSON after a separator": configMap + "---\n" + `{"apiVersion": "lifeboat.dev/v1alpha1", "kind": "MapReduceJob", "metadata": {"name": "words"},` +
			"\n\t" + `"spec": {"builtin": {"name": "wordcount"}, "input": ["in"], "output": "out"}}`,
	} {
		if diff := cmp.Diff(want, load(t, text)); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		jobText(wordCount + ", mapParalelism: 4"):                          `unknown field "spec.mapParalelism"`,
		jobText(wordCount + ", Reducers: 4"):                               `unknown field "spec.Reducers"`,
		jobText("bultin: {name: wordcount}"):                               `unknown field "spec.bultin"`,
		jobText(wordCount + ", pod: {volumes: [{name: a, hostPath: {}}]}"): `unknown field "spec.pod.volumes[0].hostPath"`,
		jobText(wordCount + ", conf: {a.compress: true}"):                  "spec.conf.a.compress must be a string, and YAML read a value of type boolean: put quotes around it",
		jobText(wordCount + ", conf: {a.mb: 100}"):                         "spec.conf.a.mb must be a string",
		jobText(wordCount + ", reducers: four"):                            "spec.reducers",
		jobText(wordCount + ", outputPolicy: replace"):                     `supported values: "ErrorIfExists", "Replace"`,
		jobText(wordCount + ", output: twice"):                             `"output" already set`,
		jobText("builtin: {name: wordcount}, input: [in]"):                 "spec.output",
		header:                                          "spec: Required value",
		header + "spec:\n\toutput: out\n":               "line 5",
		"kind: Namespace\n---\njust some words":         "document 2: not a Kubernetes object",
		"kind: ConfigMap\nmetadata: {name: a}\ndat: {}": `unknown field "dat"`,
		"kind: ConfigMap\nmetadata: {name: ../a}":       "metadata.name",
		strings.Replace(jobText(wordCount), "MapReduceJob", "MapreduceJob", 1):       `"MapreduceJob"`,
		strings.Replace(jobText(wordCount), "v1alpha1", "v1", 1):                     `"lifeboat.dev/v1"`,
		strings.Replace(jobText(wordCount), "words", "Daily_Words", 1):               "metadata.name",
		strings.Replace(jobText(wordCount), "name: words", "name: a, lables: {}", 1): `unknown field "metadata.lables"`,
	} {
		err := new(Manifest).Load(strings.NewReader(text))
		if failure.ReasonOf(err) != failure.InvalidJob || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestValidate(t *testing.T) {
	job := &v1alpha1.MapReduceJob{Spec: v1alpha1.MapReduceJobSpec{Jar: &v1alpha1.Jar{URI: "a.jar"}}}
	if err := Validate(job); err != nil || job.Spec.BackoffLimit != nil {
		t.Errorf("a valid job gives %v, and backoffLimit %v", err, job.Spec.BackoffLimit)
	}
	job.Spec.Output = "out"
	if err := Validate(job); err == nil || !strings.Contains(err.Error(), "not for jars") {
		t.Errorf("a jar with an output gives %v", err)
	}
}

const sources = `
{kind: ConfigMap, metadata: {name: site}, data: {core-site.xml: "<configuration/>", MODE: fast}, binaryData: {blob: AAE=}}
---
{kind: ConfigMap, metadata: {name: text}, data: {a.txt: words}}
---
{kind: ConfigMap, metadata: {name: escapes}, data: {../escaped: x}}
---
{kind: Secret, metadata: {name: login}, data: {keytab: a2V5}, stringData: {password: hush}}
---
`

func TestLocalize(t *testing.T) {
	t.Setenv("FROM_SHELL", "inherited")
	manifest := load(t, sources+jobText(`builtin: {name: wordcount}, input: ["file:///text/*.txt", /text/on-hdfs, "file:///texts"], output: out,
  archives: [{uri: "/text/w.tgz#w"}], scratch: {claimName: a},
  hadoop: {configMapRef: {name: site}, kerberos: {principal: etl, keytabSecretKeyRef: {name: login, key: keytab}}},
  pod: {
    volumes: [{name: a, configMap: {name: text}}], volumeMounts: [{name: a, mountPath: /text}],
    envFrom: [{prefix: X_, secretRef: {name: login}}, {configMapRef: {name: absent, optional: true}}],
    env: [{name: PLAIN, value: a b}, {name: MODE, valueFrom: {configMapKeyRef: {name: site, key: MODE}}},
          {name: FROM_SHELL, valueFrom: {secretKeyRef: {name: absent, key: k}}}]}`))
	dir := t.TempDir()
	local, err := manifest.Localize(manifest.Jobs[0], dir, "lifeboat", []string{"--dry-run"})
	if err != nil {
		t.Fatal(err)
	}
	want := &Local{
		Command: []string{"lifeboat", "builtin", "-D", "lifeboat.kerberos.principal=etl", "-D", "lifeboat.kerberos.keytab=" + dir + "/keytab",
			"-archives", "file://" + dir + "/configmaps/text/w.tgz#w", "--dry-run", "wordcount", "file://" + dir + "/configmaps/text/*.txt", "/text/on-hdfs", "file:///texts", "out"},
		Env: []string{"HADOOP_CONF_DIR=" + dir + "/configmaps/site", "KRB5_CONFIG=" + dir + "/configmaps/site/krb5.conf",
			"MODE=fast", "PLAIN=a b", "X_keytab=key", "X_password=hush"},
		Unused: []string{"scratch"},
	}
	if diff := cmp.Diff(want, local); diff != "" {
		t.Error(diff)
	}
	for name, want := range map[string]string{"keytab": "key", "configmaps/site/blob": "\x00\x01", "configmaps/text/a.txt": "words"} {
		if got, err := os.ReadFile(filepath.Join(dir, name)); string(got) != want {
			t.Errorf("%s holds %q, %v", name, got, err)
		}
	}
}

func TestLocalizeNamesWhatIsMissing(t *testing.T) {
	for spec, want := range map[string]string{
		"files: [{configMapRef: {name: absent}}]":                                             `no ConfigMap "absent"`,
		"files: [{configMapRef: {name: escapes}}]":                                            `key "../escaped"`,
		"pod: {env: [{name: UNSET, valueFrom: {secretKeyRef: {name: login, key: no-such}}}]}": `UNSET is not set in this shell, and "login" has no key "no-such"`,
	} {
		manifest, dir := load(t, sources+jobText(wordCount+", "+spec)), t.TempDir()
		if _, err := manifest.Localize(manifest.Jobs[0], dir, "lifeboat", nil); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s\n got %v\nwant %s", spec, err, want)
		}
		if _, err := os.Stat(filepath.Join(dir, "configmaps", "escaped")); !errors.Is(err, os.ErrNotExist) {
			t.Errorf("%s: a key has led out of its folder", spec)
		}
	}
}
