package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

var twoReducers = []string{"-D", "mapreduce.job.reduces=2"}

// A work is one job, in the words that Hadoop and Lifeboat share.
type work struct {
	// program is "streaming" or a builtin.
	program    string
	input      string
	recordSize int
}

func (w work) arguments() []string {
	if w.program == "streaming" {
		return []string{"-input", w.input, "-output", out, "-mapper", "cat", "-reducer", "cat"}
	}
	return []string{w.input, out}
}

func (b *bench) goEngine(w work, memory string, options ...string) []string {
	verb := []string{b.lifeboat, "builtin", "--memory", memory, w.program}
	if w.program == "streaming" {
		verb = []string{b.lifeboat, "streaming", "--memory", memory}
	}
	return slices.Concat(verb, options, w.arguments())
}

func ask(command ...string) string {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stderr = os.Stderr
	return strings.TrimSpace(string(must(cmd.Output())))
}

// hadoop runs a work in Hadoop's own local mode.
type hadoop struct{ classpath, examples string }

func (h hadoop) command(w work, jvm []string, options ...string) []string {
	class := []string{"org.apache.hadoop.util.RunJar", h.examples, w.program}
	if w.program == "streaming" {
		class = []string{"org.apache.hadoop.streaming.HadoopStreaming"}
	}
	return slices.Concat([]string{"java", "-cp", h.classpath}, jvm, class, options, w.arguments())
}

func (h hadoop) tuned(w work) []string {
	options := slices.Clone(twoReducers)
	for _, setting := range []string{
		fmt.Sprint("mapreduce.local.map.tasks.maximum=", runtime.NumCPU()),
		fmt.Sprint("mapreduce.local.reduce.tasks.maximum=", runtime.NumCPU()),
		"mapreduce.client.completion.pollinterval=50", "mapreduce.client.progressmonitor.pollinterval=50",
	} {
		options = append(options, "-D", setting)
	}
	return h.command(w, []string{"-Xmx2g"}, options...)
}

// An other is a program that can do the same job outside Hadoop.
type other struct {
	name    string
	command []string
}

// inOut runs a command after making the output folder.
func inOut(command ...string) []string {
	return append([]string{"sh", "-c", `mkdir ` + out + ` && exec "$@"`, "sh"}, command...)
}

// duckDB runs a query over the table "lines".
func duckDB(input, query string) other {
	script := fmt.Sprintf(`SET memory_limit = '2GiB';
		CREATE VIEW lines AS FROM read_csv('%s/*', columns = {line: 'VARCHAR'}, auto_detect = false, delim = e'\x01', quote = '', escape = '');
		COPY (%s) TO '%s/part-0' (FORMAT csv, HEADER false, DELIMITER e'\x01', QUOTE '', ESCAPE '')`, strings.ReplaceAll(input, "'", "''"), query, out)
	return other{"DuckDB", inOut(ask("hack/tool", "duckdb"), "-c", script)}
}

func gnuSort(input string) other {
	return other{"GNU sort", inOut("env", "LC_ALL=C", "sort", "-S", "2G", "-o", out+"/part-0", filepath.Join(input, "rows"))}
}

// peers compares Lifeboat with tuned Hadoop, whose part files it must match.
func (b *bench) peers() {
	h := hadoop{ask("hack/hadoop-jars", "client") + "/*", ask("hack/hadoop-jars", "examples")}
	check(os.Setenv("LIFEBOAT_HADOOP_CLASSPATH", h.classpath))
	printHeader("Work", "Hadoop default", "Hadoop tuned", "Others", "Lifeboat", "Against tuned", "Peak RSS")
	if b.only.MatchString("wordcount, 1 GB") {
		w := work{program: "wordcount", input: b.text(1)}
		p := b.measurePeer(h, w)
		b.compare("wordcount, 1 GB", p, b.goEngine(w, "2Gi", twoReducers...), duckDB(w.input,
			`SELECT word || chr(9) || count(*) FROM (SELECT unnest(string_split(line, ' ')) AS word FROM lines) WHERE word <> '' GROUP BY word ORDER BY word`))
		b.compare("Hadoop's WordCount jar, 1 GB", p,
			slices.Concat([]string{b.lifeboat, "jar", "--memory", "2Gi", h.examples, w.program}, twoReducers, w.arguments()))
	}
	for _, row := range []struct {
		name string
		work func() work
	}{
		{"terasort, 1 GB", func() work { return work{"terasort", b.tera(1), 100} }},
		{"streaming cat/cat, 1 GB", func() work { return work{program: "streaming", input: b.rows("rows", 0)} }},
		{"wordcount, 2,000 files of 4 KB", func() work { return work{program: "wordcount", input: b.smallFiles(2000, 4096)} }},
		{"wordcount, two tiny files", func() work { return work{program: "wordcount", input: b.smallFiles(2, 200)} }},
	} {
		if !b.only.MatchString(row.name) {
			continue
		}
		w := row.work()
		var others []other
		if w.program == "streaming" {
			others = []other{gnuSort(w.input), duckDB(w.input, "FROM lines ORDER BY line")}
		}
		b.compare(row.name, b.measurePeer(h, w), b.goEngine(w, "2Gi", twoReducers...), others...)
	}
}

type peer struct {
	work
	tuned    result
	standard string
	want     digest
}

func (b *bench) measurePeer(h hadoop, w work) peer {
	p := peer{work: w, tuned: b.median(h.tuned(w))}
	p.want = digestOf(b.out(), w.recordSize)
	if b.withDefault {
		p.standard = b.once(h.command(w, nil)).String()
		b.wantSameRecords("default Hadoop", p)
	}
	return p
}

func (b *bench) wantSameRecords(who string, p peer) {
	if digestOf(b.out(), p.recordSize).records != p.want.records {
		log.Fatalf("bench: the records that %s wrote to %s differ from tuned Hadoop's", who, b.out())
	}
}

func (b *bench) compare(name string, p peer, command []string, others ...other) {
	ours := b.median(command)
	if digestOf(b.out(), p.recordSize) != p.want {
		log.Fatalf("bench: %s: the part files in %s differ from tuned Hadoop's", name, b.out())
	}
	var theirs []string
	for _, o := range others {
		theirs = append(theirs, fmt.Sprint(o.name, " ", b.median(o.command)))
		b.wantSameRecords(o.name, p)
	}
	printRow(name, p.standard, p.tuned, strings.Join(theirs, ", "), ours, times(p.tuned.over(ours)), fmt.Sprint(ours.peakMiB, " MiB"))
}
