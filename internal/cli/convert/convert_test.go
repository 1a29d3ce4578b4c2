package convert

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/jobspec"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// inFolderWith makes the test run in a new folder that holds files.
func inFolderWith(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	t.Setenv("HADOOP_CONF_DIR", "")
	t.Setenv("HADOOP_USER_NAME", "etl")
	for name, content := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(content), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
}

// converted returns what a reader makes of the manifest, its text and its notes.
func converted(t *testing.T, options Options, command ...string) (m jobspec.Manifest, text, notes string) {
	t.Helper()
	result, err := Convert(command, options)
	if err != nil {
		t.Fatal(err)
	}
	manifest, allNotes, err := result.YAML()
	if err := errors.Join(err, m.Load(bytes.NewReader(manifest))); err != nil {
		t.Fatalf("%v\n%s", err, manifest)
	}
	return m, string(manifest), strings.Join(allNotes, "\n")
}

func TestSpecs(t *testing.T) {
	inFolderWith(t, map[string]string{
		"bin/map.py": "map", "sum.py": "sum", "my list.txt": "list", "env.tar.gz": "\x1f\x8b", "etl.jar": "PK\xff", "lib/a.jar": "a", "lib/b.jar": "b",
		"job.xml": "\ufeff<configuration>\r\n<property><name>from.file</name><value>1</value></property></configuration>",
	})
	const user = "env: [{name: HADOOP_USER_NAME, value: etl}]"
	const shipped = "volumes: [{name: shipped, configMap: {name: NAME-shipped}}], volumeMounts: [{name: shipped, mountPath: /shipped}]"
	for _, c := range []struct {
		command, name, spec string
		options             Options
	}{{
		command: "/usr/bin/hadoop jar /opt/hadoop-streaming-3.3.6.jar -D mapred.job.name=Daily_Words! -Dmapred.reduce.tasks=9 -files sum.py#add.py " +
			"-input hdfs:///a,hdfs:///{b,c} -output hdfs:///out -mapper bin/map.py -reducer add.py -file bin/map.py -numReduceTasks 4 -cmdenv A=1 -jobconf x=true -lazyOutput",
		name: "daily-words",
		spec: `{streaming: {mapper: map.py, reducer: add.py, env: {A: "1"}, args: [-lazyOutput]}, input: ["hdfs:///a", "hdfs:///{b,c}"], output: "hdfs:///out",
			reducers: 4, conf: {mapreduce.job.name: Daily_Words!, x: "true"}, files: [{configMapRef: {name: NAME-files}}], pod: {` + user + `}}`,
	}, {
		command: "mapred streaming -files s3a://b/stop#s,/data/big -archives env.tar.gz#env -input /data/in -output /data/out",
		options: Options{Name: "mine", Claims: []string{"disk:/data/"}},
		name:    "mine",
		spec: `{streaming: {}, input: [/data/in], output: /data/out, files: [{uri: "s3a://b/stop#s"}, {uri: "file:///data/big"}], archives: [{uri: "/shipped/env.tar.gz#env"}],
			pod: {volumes: [{name: claim-0, persistentVolumeClaim: {claimName: disk}}, {name: shipped, configMap: {name: mine-shipped}}],
			volumeMounts: [{name: claim-0, mountPath: /data}, {name: shipped, mountPath: /shipped}]}}`,
	}, {
		command: "LANG=C yarn jar etl.jar com.example.Etl -D a=b -libjars lib/* -conf job.xml -Dc=d in -files out",
		name:    "etl-DIGEST",
		spec: `{jar: {uri: /shipped/etl.jar, mainClass: com.example.Etl, args: [-D, a=b, -Dc=d, in, -files, out]}, conf: {from.file: "1"},
			libJars: [{uri: /shipped/a.jar}, {uri: /shipped/b.jar}], pod: {env: [{name: LANG, value: C}], ` + shipped + `}}`,
	}, {
		command: "hadoop --loglevel WARN jar hdfs:///apps/examples.jar wordcount -files=sum.py in out",
		options: Options{NameSuffix: "-x", CPUs: "4", Image: "mine:1", HadoopConfigMap: "site", Principal: "etl@EXAMPLE.COM", KeytabSecret: "login", Flags: strings.Fields(
			"--memory 4g --placement auto --fallback-after 1500ms --fallback-max-input 200Gi --map-parallelism 8 --output-policy Replace --path-mapping hdfs://a/d=1=file:///b")},
		name: "examples-x",
		spec: `{jar: {uri: "hdfs:///apps/examples.jar", args: [wordcount, in, out]}, files: [{configMapRef: {name: NAME-files}}],
			placement: Auto, fallback: {afterSeconds: 2, maxInputSize: 200Gi}, mapParallelism: 8, outputPolicy: Replace,
			hadoop: {configMapRef: {name: site}, kerberos: {principal: etl@EXAMPLE.COM, keytabSecretKeyRef: {name: login, key: keytab}}, pathMappings: [{from: "hdfs://a/d=1", to: "file:///b"}]},
			pod: {image: "mine:1", resources: {limits: {cpu: "4", memory: 4Gi}}}}`,
	}, {
		command: "lifeboat builtin --reduce-parallelism 2 grep -D mapreduce.job.reduces=0x10 in out a+ 1",
		name:    "grep-DIGEST",
		spec:    `{builtin: {name: grep, args: [a+, "1"]}, input: [in], output: out, reducers: 16, reduceParallelism: 2}`,
	}} {
		t.Run(c.name, func(t *testing.T) {
			got, _, _ := converted(t, c.options, strings.Fields(c.command)...)
			if stem, derived := strings.CutSuffix(c.name, "DIGEST"); derived {
				c.name = regexp.MustCompile("^" + stem + "[0-9a-f]{8}$").FindString(got.Jobs[0].Name)
			}
			var want jobspec.Manifest
			spec := strings.NewReplacer("\t", " ", "NAME-", c.name+"-").Replace(c.spec)
			if err := want.Load(strings.NewReader("apiVersion: lifeboat.dev/v1alpha1\nkind: MapReduceJob\nmetadata: {name: " + c.name + "}\nspec: " + spec)); err != nil {
				t.Fatal(err)
			}
			asText := func(job *v1alpha1.MapReduceJob) string { text, _ := yaml.Marshal(job); return string(text) }
			if diff := cmp.Diff(asText(want.Jobs[0]), asText(got.Jobs[0])); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestAwkwardTextSurvivesTheManifest(t *testing.T) {
	for _, text := range []string{
		"yes", "0o17", "1e3", "~", "2026-12-24", " lead", "trail ", "a: b\n---\nkind: Pod\n", "\ufeff#!/bin/sh\r\necho\r\n", "\x01\x7f\u0085\u2028",
		"\n\n", "\ta\n b", "$(HOME) $$", "<<", "=", strings.Repeat("two  spaces ", 30),
	} {
		inFolderWith(t, map[string]string{"script": text, "binary": text + "\xff", "my list": text})
		m, manifest, _ := converted(t, Options{}, "mapred", "streaming", "-D", "x="+text, "-files", "script,binary,my list", "-input", "i", "-output", "o", "-mapper", text)
		spec := m.Jobs[0].Spec
		got := []string{spec.Conf["x"], spec.Streaming.Mapper, m.ConfigMaps[0].Data["script"], string(m.ConfigMaps[0].BinaryData["binary"]), spec.Files[1].URI}
		if diff := cmp.Diff([]string{text, text, text, text + "\xff", "/shipped/0.my.list#my list"}, got); diff != "" {
			t.Errorf("%s\n%s", diff, manifest)
		}
	}
}

func TestCredentialsBecomeReferences(t *testing.T) {
	inFolderWith(t, map[string]string{
		"site/core-site.xml": `<configuration xmlns:xi="http://www.w3.org/2001/XInclude"><!-- was hush-0 --><xi:include href="keys.xml"/>
			<property><name>hadoop.security.sensitive-config-keys</name><value>pin$</value></property>
			<property><name>fs.defaultFS</name><value>hdfs://prod</value><final>true</final></property></configuration>`,
		"site/keys.xml": `<configuration><property><name>fs.s3a.secret.key</name><value>hush-1</value></property></configuration>`,
	})
	t.Setenv("FROM_SHELL", "hush-7")
	for _, program := range []string{
		"streaming -D fs.s3a.secret.key=hush-3 -D url=jdbc:mysql://h/d?password=hush-4 -D card.pin=hush-5 -D a=${env.FROM_SHELL} -input i -output o -cmdenv API_TOKEN=hush-6",
		"jar -D card.pin=hush-5 hdfs:///a.jar -D fs.s3a.secret.key=hush-3 -Durl=jdbc:mysql://h/d?password=hush-4 -Da=${env.FROM_SHELL} -Dapi.token=hush-6",
	} {
		command := strings.Fields("DB_PASSWORD=hush-2 lifeboat --config site " + program)
		m, text, notes := converted(t, Options{Name: "j"}, command...)
		if strings.Contains(text+notes, "hush") || !strings.Contains(notes, `kubectl create secret generic j-secrets --from-literal=API_TOKEN="$API_TOKEN"`) {
			t.Errorf("%s\n%s", text, notes)
		}
		result, _ := Convert(command, Options{Name: "j"})
		got := map[string]string{}
		for _, variable := range m.Jobs[0].Spec.Pod.Env {
			if variable.ValueFrom != nil {
				got[variable.Name] = string(result.Secret.Data[variable.ValueFrom.SecretKeyRef.Key])
			}
		}
		if diff := cmp.Diff(map[string]string{
			"FS_S3A_SECRET_KEY": "hush-1", "DB_PASSWORD": "hush-2", "FS_S3A_SECRET_KEY_2": "hush-3", "URL": "jdbc:mysql://h/d?password=hush-4",
			"CARD_PIN": "hush-5", "API_TOKEN": "hush-6", "FROM_SHELL": "hush-7",
		}, got); diff != "" {
			t.Error(diff)
		}
		site := conf.New()
		if err := errors.Join(os.WriteFile("copy.xml", []byte(m.ConfigMaps[0].Data["core-site.xml"]), 0o600), site.LoadFile("copy.xml")); err != nil {
			t.Fatal(err)
		}
		if key, _ := site.Raw("fs.s3a.secret.key"); key != "${env.FS_S3A_SECRET_KEY}" || !site.Final(conf.DefaultFS) {
			t.Errorf("core-site.xml:\n%s", m.ConfigMaps[0].Data["core-site.xml"])
		}
	}
}

func TestNotes(t *testing.T) {
	inFolderWith(t, map[string]string{"big.jar": strings.Repeat("x", 2<<20), "medium.jar": strings.Repeat("x", 300<<10)})
	for command, want := range map[string]string{
		"hadoop jar big.jar":                                                   "does not fit in a ConfigMap",
		"hadoop jar medium.jar":                                                "add --server-side",
		"hadoop jar hdfs:///a.jar --password x":                                "jar.args[1] looks like a credential",
		"mapred streaming -input i -output o":                                  "--claim",
		"lifeboat jar -Dhadoop.security.authentication=kerberos hdfs:///a.jar": "--principal",
	} {
		if _, _, notes := converted(t, Options{}, strings.Fields(command)...); !strings.Contains(notes, want) {
			t.Errorf("%s: the notes lack %q: %s", command, want, notes)
		}
	}
}

func TestRefusals(t *testing.T) {
	inFolderWith(t, map[string]string{"a/x": "1", "b/x": "2"})
	for command, want := range map[string]string{
		"hadoop fs -ls":               `"hadoop fs" runs no MapReduce job`,
		"spark-submit a.jar":          "starts with",
		"hadoop jar":                  "must be followed",
		"hadoop jar gone.jar":         "gone.jar",
		"hadoop jar hdfs:///\xff.jar": "word 3",
		"mapred streaming -input i":   "-output",
		"mapred streaming -input i -output s3a://k:hush@b/o":       "holds a login",
		"mapred streaming -files a/x,b/x -input i -output o":       "two different files",
		"mapred streaming -input i -output o -numReduceTasks many": `"many"`,
		"lifeboat builtin --placement Auto wordcount i o":          "only streaming jobs and jars",
	} {
		_, err := Convert(strings.Fields(command), Options{})
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hush") || !failure.ReasonOf(err).Permanent() {
			t.Errorf("%s: got %v, want %q", command, err, want)
		}
	}
}

func TestDefaultNamesDifferWhenTheWorkDoes(t *testing.T) {
	inFolderWith(t, map[string]string{"a/map.sh": "one", "b/map.sh": "two"})
	name := func(script, output string) string {
		m, _, _ := converted(t, Options{}, "mapred", "streaming", "-files", script, "-input", "in", "-output", output, "-mapper", "map.sh")
		if files := m.ConfigMaps[0].Name; files != m.Jobs[0].Name+"-files" {
			t.Errorf("%s has the files %s", m.Jobs[0].Name, files)
		}
		return m.Jobs[0].Name
	}
	first := name("a/map.sh", "out")
	if again, script, output := name("a/map.sh", "out"), name("b/map.sh", "out"), name("a/map.sh", "other"); again != first || script == first || output == first {
		t.Errorf("%s is then %s; with another script %s, and another output %s", first, again, script, output)
	}
}

func TestOutputNameWithALineEndIsRefused(t *testing.T) {
	inFolderWith(t, nil)
	if _, err := Convert([]string{"mapred", "streaming", "-input", "in", "-output", "out\r"}, Options{}); err == nil {
		t.Error("it was converted")
	}
}
