package main

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/codec"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/seqfile"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

const budgetMiB, wideBudgetMiB = 2048, 8192

// A siteRow is a job of the kind that sites run, and a limit or a peer to hold it against.
type siteRow struct {
	row
	against string
	limit   func() result
	// answer is a job, maybe a plainer one, for which Hadoop gives the same records.
	answer row
}

func (b *bench) siteRows() []siteRow {
	words, tera := row{"words", b.wordcount}, row{"tera", b.terasort}
	secondary, python := row{"secondary", b.secondarySort}, row{"python", b.pythonWords}
	sorted := row{"sorted", func() work { return b.sortRows().with("mapreduce.job.reduces=1") }}
	wordsIn := func(input func() string) func() work {
		return func() work { return work{program: "wordcount", input: input()} }
	}
	job := func(w func() work) func() result {
		return func() result { return b.once(b.command(w(), "2Gi", twoReducers...)) }
	}
	compressed := func(name string, c *codec.Codec, alone func(*codec.Codec, []byte), streaming ...string) siteRow {
		const prefix = "mapreduce.output.fileoutputformat.compress"
		return siteRow{row{"A sort to one reducer, as " + name, func() work {
			w := sorted.work().with(prefix+"=true", prefix+".codec="+c.Class, prefix+".type=BLOCK")
			w.streaming = append([]string{"-mapper", "cat", "-reducer", "cat"}, streaming...)
			return w
		}}, "plain output, and the compression alone", func() result { return result{took: job(sorted.work)().took + b.compressAlone(c, alone)} }, sorted}
	}
	sequence := compressed("a block SequenceFile", codec.Deflate, writeBlocks, "-outputformat", "org.apache.hadoop.mapred.SequenceFileOutputFormat")
	sequence.answer = row{"sequence", sequence.work}
	return []siteRow{
		{row{"Hadoop's WordCount jar, 1 GB", asJar(b.wordcount)}, "the mapper alone", b.mapperAlone, words},
		{row{"Hadoop's TeraSort jar, 1 GB", asJar(b.terasort)}, "tuned Hadoop", func() result { return b.once(installed().tuned(b.terasort())) }, tera},
		{row{"Secondary sort, 5 million rows", b.secondarySort}, "the order of bytes", job(b.byteOrderSort), secondary},
		{row{"Secondary sort, 5 million rows", b.secondarySort}, "GNU sort", b.gnuSecondarySort, secondary},
		{row{"Word count in Python, 200 MB", b.pythonWords}, "the scripts alone", b.scriptsAlone, python},
		{row{"wordcount, one gzip file of 1 GB", wordsIn(b.gzippedText)}, "plain text", job(b.wordcount), words},
		{row{"wordcount, one bzip2 file of 200 MB", wordsIn(b.bzippedText)}, "lbzip2 -t", func() result {
			return b.once([]string{"lbzip2", "-t", filepath.Join(b.bzippedText(), "text.bz2")})
		}, row{"short-words", wordsIn(b.shortText)}},
		compressed("gzip", codec.Gzip, writeStream), compressed("Snappy", codec.Snappy, writeStream), sequence,
	}
}

// sites holds each job against its limit.
func (b *bench) sites() {
	printHeader("Work", "Lifeboat", "Against", "Its time", "Ratio", "Peak RSS")
	for _, row := range b.siteRows() {
		if !b.only.MatchString(row.name) {
			continue
		}
		answer := b.hadoopsAnswer(row.answer)
		r := b.inTurns(row.name, row.limit, b.timing(b.command(row.work(), "2Gi", twoReducers...)...))
		b.wantAnswer(row.name, answer, b.out())
		wantWithin(row.name, r[1], budgetMiB)
		printRow(row.name, r[1], row.against, r[0], times(r[1].over(r[0])), r[1].peak())
	}
}

var wideHeader = []any{"Work", "CPU time", "At a parallelism of 32", "Told of 32 CPUs too", "Peak RSS", "Serial share"}

// wide shows what a large pod's parallelism costs, and what a second core gains.
func (b *bench) wide() {
	printHeader(wideHeader...)
	for _, row := range slices.CompactFunc(b.siteRows(), func(a, b siteRow) bool { return a.name == b.name }) {
		if !b.only.MatchString(row.name) {
			continue
		}
		answer := b.hadoopsAnswer(row.answer)
		printRow(append([]any{row.name}, b.wideCells(row.name, row.work)...)...)
		b.wantAnswer(row.name, answer, b.out())
	}
}

// wideCells runs a work in a large budget. Told of 32 CPUs, Lifeboat starts all that it
// would in such a pod, though here they take turns on the cores that there are.
func (b *bench) wideCells(name string, w func() work) []any {
	wide := slices.Concat(twoReducers, define("mapreduce.local.map.tasks.maximum=32", "mapreduce.local.reduce.tasks.maximum=32"))
	usual, large := func() []string { return b.command(w(), "2Gi", twoReducers...) }, func() []string { return b.command(w(), "8Gi", wide...) }
	r := b.inTurns(name,
		func() result { return b.once(append([]string{"taskset", "-c", "0"}, usual()...)) },
		func() result { return b.once(usual()) },
		func() result { return b.once(large()) },
		// The setting follows the verb, since what follows a jar is its driver's.
		func() result { return b.once(slices.Insert(large(), 2, "-D"+settings.DefaultCPUsProperty+"=32")) })
	largest := result{peakMiB: max(r[2].peakMiB, r[3].peakMiB)}
	wantWithin(name, largest, wideBudgetMiB)
	return []any{result{took: r[1].cpu}, times(r[2].cpuOver(r[1])), times(r[3].cpuOver(r[1])), largest.peak(), serialShare(r[0], r[1])}
}

// hadoopsAnswer returns a folder with Hadoop's output, or "" if there is to be no check.
func (b *bench) hadoopsAnswer(job row) string {
	if !b.verify {
		return ""
	}
	return b.keptOutput("hadoop-"+job.name, installed().tuned(job.work()))
}

func (b *bench) keptOutput(name string, command []string) string {
	return b.folder(name, func(dir string) {
		b.once(command)
		check(os.Rename(b.out(), dir))
	})
}

func (b *bench) wantAnswer(name, answer, output string) {
	if answer != "" {
		log.Printf("%s: %s", name, ask(b.lifeboat, "diff", answer, output))
	}
}

func wantWithin(name string, r result, budgetMiB int64) {
	if r.peakMiB > budgetMiB {
		log.Fatalf("bench: %s took %d MiB, with a budget of %d", name, r.peakMiB, budgetMiB)
	}
}

func program(name string) string {
	return must(filepath.Abs(filepath.Join("hack", "bench", "programs", name)))
}

func (b *bench) mapperAlone() result {
	classes := b.folder("mapper-alone", func(dir string) {
		ask("javac", "-Xlint:all,-path", "-Werror", "-cp", installed().classpath, "-d", dir, program("MapperAlone.java"))
	})
	// Without conditional marks the threads may fight over one cache line of the collector's card
	// table, which doubles the limit in some runs and flatters the ratio.
	return b.once([]string{
		"java", "-XX:+UseParallelGC", "-XX:+UseCondCardMark", "-cp", classes + ":" + installed().classpath,
		"MapperAlone", filepath.Join(b.text(1), "text"),
	})
}

// byteOrderSort takes the whole row for its key, so that no two values share one.
func (b *bench) byteOrderSort() work {
	return work{program: "streaming", input: b.visits(), streaming: []string{
		"-mapper", "cat", "-reducer", "cat", "-partitioner", "org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner",
	}}.with("stream.num.map.output.key.fields=3", "mapreduce.partition.keypartitioner.options=-k1,1")
}

func (b *bench) secondarySort() work {
	return b.byteOrderSort().with("mapreduce.job.output.key.comparator.class=org.apache.hadoop.mapred.lib.KeyFieldBasedComparator",
		"mapreduce.partition.keycomparator.options=-k1,1 -k2,2nr")
}

func (b *bench) gnuSecondarySort() result {
	return b.once(append(gnuSort(b.visits()).command, "-s", "-t", "\t", "-k1,1", "-k2,2nr"))
}

func (b *bench) pythonWords() work {
	return work{program: "streaming", input: b.shortText(), streaming: []string{
		"-mapper", "python3 " + program("map.py"), "-reducer", "python3 " + program("reduce.py"),
	}}
}

// scriptsAlone runs the mapper over pieces of the text, and the reducer over sorted words.
func (b *bench) scriptsAlone() result {
	cores, sorting := runtime.NumCPU(), b.pythonWords()
	sorting.streaming[len(sorting.streaming)-1] = "cat"
	sorted := b.keptOutput("python-sorted", b.command(sorting, "2Gi", define(fmt.Sprint("mapreduce.job.reduces=", cores))...))
	pieces := b.folder("python-pieces", func(dir string) {
		check(os.Mkdir(dir, 0o777))
		ask("split", "-n", fmt.Sprint("l/", cores), filepath.Join(sorting.input, "text"), filepath.Join(dir, "part-"))
	})
	const each = `for file in "$1"/part-*; do python3 "$2" <"$file" >/dev/null & done; wait`
	maps := b.once([]string{"sh", "-c", each, "sh", pieces, program("map.py")})
	return result{took: maps.took + b.once([]string{"sh", "-c", each, "sh", sorted, program("reduce.py")}).took}
}

// compressAlone times the compression of the latest output on all cores.
func (b *bench) compressAlone(c *codec.Codec, compress func(*codec.Codec, []byte)) time.Duration {
	plain := must(os.ReadFile(filepath.Join(b.out(), "part-00000")))
	started := time.Now()
	compress(c, plain)
	return time.Since(started)
}

func writeStream(c *codec.Codec, plain []byte) {
	stream := c.NewStream(io.Discard, 2*runtime.NumCPU())
	must(stream.Write(plain))
	check(stream.Close())
}

func writeBlocks(c *codec.Codec, plain []byte) {
	file := seqfile.NewWriter(io.Discard, seqfile.Header{Codec: c, Blocks: true}, 1_000_000, 2*runtime.NumCPU())
	var text [2][]byte
	for line := range bytes.Lines(plain) {
		key, value, _ := bytes.Cut(line[:len(line)-1], []byte("\t"))
		for i, field := range [2][]byte{key, value} {
			text[i] = append(seqfile.AppendVInt(text[i][:0], int64(len(field))), field...)
		}
		check(file.Append(text[0], text[1]))
	}
	check(file.Close())
}
