package main

import (
	"fmt"
	"log"
	"path/filepath"
	"strings"
)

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

// A row is a work whose input is made only if it is measured.
type row struct {
	name string
	work func() work
}

func (b *bench) basicRows() []row {
	words := func(jar bool, count, size int) func() work {
		return func() work { return work{program: "wordcount", jar: jar, input: b.smallFiles(count, size)} }
	}
	return []row{
		{"wordcount, 1 GB", b.wordcount},
		{"Hadoop's WordCount jar, 1 GB", asJar(b.wordcount)},
		{"terasort, 1 GB", b.terasort},
		{"streaming cat/cat, 1 GB", b.sortRows},
		{"wordcount, 2,000 files of 4 KB", words(false, 2000, 4096)},
		{"WordCount jar, 2,000 files of 4 KB", words(true, 2000, 4096)},
		{"wordcount, two tiny files", words(false, 2, 200)},
		{"WordCount jar, two tiny files", words(true, 2, 200)},
	}
}

func (b *bench) wordcount() work { return work{program: "wordcount", input: b.text(1)} }
func (b *bench) terasort() work  { return work{program: "terasort", input: b.tera(1), recordSize: 100} }
func (b *bench) sortRows() work  { return work{program: "streaming", input: b.rows("rows", 0)} }

func asJar(builtin func() work) func() work {
	return func() work {
		w := builtin()
		w.jar = true
		return w
	}
}

// peers compares Lifeboat with tuned Hadoop, whose part files it must match.
func (b *bench) peers() {
	printHeader("Work", "Hadoop default", "Hadoop tuned", "Others", "Lifeboat", "Against tuned", "Peak RSS")
	var p peer
	for _, row := range b.basicRows() {
		if !b.only.MatchString(row.name) {
			continue
		}
		w := row.work()
		// To Hadoop, a builtin and the jar after it are one job.
		if w.input != p.input {
			p = b.measurePeer(installed(), w)
		}
		var others []other
		if w.program == "streaming" {
			others = []other{gnuSort(w.input), duckDB(w.input, "FROM lines ORDER BY line")}
		} else if !w.jar && w.input == b.text(1) {
			others = []other{duckDB(w.input,
				`SELECT word || chr(9) || count(*) FROM (SELECT unnest(string_split(line, ' ')) AS word FROM lines) WHERE word <> '' GROUP BY word ORDER BY word`)}
		}
		b.compare(row.name, p, b.command(w, "2Gi", twoReducers...), others...)
	}
}

// against compares this build with an earlier one.
func (b *bench) against() {
	if b.earlier == "" {
		log.Fatal("bench: name the other build's binary with -earlier")
	}
	printHeader("Work", "Earlier build", "This build", "Its time")
	for _, row := range b.basicRows() {
		if b.only.MatchString(row.name) {
			command := b.command(row.work(), "2Gi", twoReducers...)
			r := b.inTurns(row.name, b.timing(append([]string{must(filepath.Abs(b.earlier))}, command[1:]...)...), b.timing(command...))
			printRow(row.name, r[0], r[1], times(r[1].over(r[0])))
		}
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
	printRow(name, p.standard, p.tuned, strings.Join(theirs, ", "), ours, times(p.tuned.over(ours)), ours.peak())
}
