//go:build hadoop

package oracle_test

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dsnet/compress/bzip2"

	"github.com/lifeboat-mr/lifeboat/executor"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/codec"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
	"github.com/lifeboat-mr/lifeboat/test/internal/oracle"
	"github.com/lifeboat-mr/lifeboat/test/internal/results"
)

const (
	mapred   = "org.apache.hadoop.mapred."
	compress = "mapreduce.output.fileoutputformat.compress"
)

// copying is a Streaming job that shows which task read which records.
func copying(in, out string, properties []string, options ...string) []string {
	return slices.Concat(defines(properties...), []string{"-input", in, "-output", out, "-mapper", "cat", "-reducer", "NONE"}, options)
}

func randomLines(n int) (text []byte) {
	random := rand.New(rand.NewPCG(1, uint64(n)))
	for i := range n {
		text = fmt.Appendf(text, "%d\t%x\n", i, random.Uint64()>>random.IntN(64))
	}
	return text
}

// hadoopsCodecs leaves out zstd, which Hadoop runs only with its native library.
func hadoopsCodecs() []*codec.Codec {
	return slices.DeleteFunc(codec.All(), func(c *codec.Codec) bool { return c == codec.Zstd })
}

func TestEachSideReadsWhatTheOtherWrites(t *testing.T) {
	w := newTwin(t)
	// The long value is more than one of Hadoop's Snappy or LZ4 chunks.
	w.write(t, "in/records", slices.Concat(randomLines(30), []byte("\t\nlong\t"), bytes.ReplaceAll(randomLines(25_000), []byte("\n"), nil)))
	w.write(t, "in/empty", nil)
	exchange := func(pool, name string, properties []string, options ...string) {
		for part := range w.agree(t, name, "streaming", copying("in", name, properties, options...)...) {
			w.share(t, filepath.Join(w.hadoop, name, part), filepath.Join(pool, "hadoops-"+name+"-"+part))
			w.share(t, filepath.Join(w.ours, name, part), filepath.Join(pool, "ours-"+name+"-"+part))
		}
	}
	toSequence := []string{"-outputformat", mapred + "SequenceFileOutputFormat"}
	exchange("sequences", "plain", nil, toSequence...)
	exchange("texts", "default", []string{compress + "=true"})
	for _, c := range hadoopsCodecs() {
		properties := []string{compress + "=true", compress + ".codec=" + c.Class, "io.seqfile.compress.blocksize=200"}
		exchange("texts", "text"+c.Extension, properties)
		for _, kind := range []string{"RECORD", "BLOCK"} {
			exchange("sequences", kind+c.Extension, append(properties, compress+".type="+kind), toSequence...)
		}
	}

	want := results.ReadParts(t, filepath.Join(w.ours, "default"))["part-00000.deflate"]
	for pool, format := range map[string]string{"texts": "TextInputFormat", "sequences": "SequenceFileInputFormat"} {
		copies := map[string]int{}
		for _, text := range w.agree(t, pool+"-read", "streaming", copying(pool, pool+"-read", []string{"fs.local.block.size=9999999"}, "-inputformat", mapred+format)...) {
			copies[text]++
		}
		if len(copies) != 2 || copies[want] != copies[""] {
			t.Errorf("the %s hold %d different texts, %d of them right and %d empty", pool, len(copies), copies[want], copies[""])
		}
	}
}

// Hadoop's native library writes and reads plain Zstandard frames with libzstd,
// as the zstd command does.
func TestZstdAgreesWithTheReferenceLibrary(t *testing.T) {
	w, text := newTwin(t), randomLines(50_000)
	zstd := func(stdin []byte, option string) []byte {
		cmd := exec.Command("zstd", "-c", option)
		cmd.Stdin = bytes.NewReader(stdin)
		return []byte(lifeboat.Succeed(t, cmd).Stdout)
	}
	w.write(t, "in/a.zst", append(zstd(text[:999], "-3"), zstd(text[999:], "-19")...))
	w.write(t, "in/empty.zst", zstd(nil, "-3"))
	if run := w.runOurs(t, "streaming", copying("in", "out", []string{compress + "=true", compress + ".codec=" + codec.Zstd.Class})...); run.ExitCode != 0 {
		t.Fatal(run.Stderr)
	}
	for name, want := range map[string][]byte{"part-00000.zst": text, "part-00001.zst": nil} {
		part, err := os.ReadFile(filepath.Join(w.ours, "out", name))
		if err != nil || !bytes.Equal(zstd(part, "-d"), want) {
			t.Errorf("%s is not the input: %v", name, err)
		}
	}
}

func TestWritablesAgreeWithHadoops(t *testing.T) {
	w := newTwin(t)
	oracle.Succeed(t, w.hadoop, "WritableSamples", "samples")
	samples := results.ReadParts(t, filepath.Join(w.hadoop, "samples"))
	if len(samples) != 12 {
		t.Fatalf("samples of %q", slices.Collect(maps.Keys(samples)))
	}
	for class, want := range samples {
		path, out := filepath.Join(w.hadoop, "samples", class), filepath.Join(w.ours, class)
		w.share(t, path, "in/"+class)
		_, err := executor.Run(t.Context(), &executor.Job{Input: []string{path}, Output: out, MapOnly: true, Properties: map[string]string{
			"mapreduce.job.inputformat.class":  "org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat",
			"mapreduce.job.outputformat.class": "org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat",
			"mapreduce.job.output.key.class":   "org.apache.hadoop.io." + class,
			"mapreduce.job.output.value.class": "org.apache.hadoop.io." + class,
			compress:                           "true",
		}})
		if err != nil {
			t.Fatal(err)
		}
		if diff := results.ReadParts(t, out).Diff(results.Parts{"part-m-00000": want}); diff != "" {
			t.Errorf("a copy of %s: %s", class, diff)
		}
		w.share(t, filepath.Join(out, "part-m-00000"), "in/our-"+class)
	}
	for _, format := range []string{"SequenceFileInputFormat", "SequenceFileAsTextInputFormat"} {
		w.agree(t, format, "streaming", copying("in", format, nil, "-inputformat", mapred+format)...)
	}
}

func TestSequenceFilesSplitAsInHadoop(t *testing.T) {
	w := newTwin(t)
	w.write(t, "in", randomLines(25_000))
	for _, kind := range []string{"NONE", "BLOCK"} {
		properties := []string{compress + "=true", compress + ".type=" + kind, "io.seqfile.compress.blocksize=30000"}
		w.agree(t, kind, "streaming", copying("in", kind, properties, "-outputformat", mapred+"SequenceFileOutputFormat")...)
		w.share(t, filepath.Join(w.hadoop, kind, "part-00000"), "files/hadoops-"+kind)
		w.share(t, filepath.Join(w.ours, kind, "part-00000"), "files/map-file-"+kind+"/data")
	}
	if parts := w.agree(t, "out", "streaming", copying("files", "out", []string{"mapreduce.job.maps=999"}, "-inputformat", mapred+"SequenceFileInputFormat")...); len(parts) < 12 {
		t.Errorf("only %d splits", len(parts))
	}
}

func bzip2Streams(t *testing.T, texts ...string) []byte {
	var file bytes.Buffer
	for _, text := range texts {
		w, err := bzip2.NewWriter(&file, &bzip2.WriterConfig{Level: 1})
		if err == nil {
			_, err = w.Write([]byte(text))
		}
		if err := errors.Join(err, w.Close()); err != nil {
			t.Fatal(err)
		}
	}
	return file.Bytes()
}

func TestBzip2FilesSplitAsInHadoop(t *testing.T) {
	w := newTwin(t)
	w.write(t, "blocks.bz2", bzip2Streams(t, string(randomLines(30_000))))
	// Each stream is a block, so these put the ends of blocks in awkward places.
	w.write(t, "lines.bz2", bzip2Streams(t, "\ufeffa\n", "b\nc\r", "\nd\ne\r", "f\ng", "h", "i\n", "\n", "j\r\n", "k"))
	w.write(t, "tags.bz2", bzip2Streams(t, "a<>", "b<>c<", ">d<>e<", "f<>g", "<>h"))
	for i, job := range [][]string{
		{"blocks.bz2", "mapreduce.job.maps=4"},
		{"lines.bz2", "fs.local.block.size=41"},
		{"lines.bz2", "fs.local.block.size=90", "stream.map.input.ignoreKey=false"},
		{"tags.bz2", "fs.local.block.size=43", "textinputformat.record.delimiter=<>"},
	} {
		out := fmt.Sprint("out", i)
		if parts := w.agree(t, out, "streaming", copying(job[0], out, job[1:])...); len(parts) < 4 {
			t.Errorf("%q has only %d splits", job, len(parts))
		}
	}
}

func TestLineFormatsSplitAsInHadoop(t *testing.T) {
	w := newTwin(t)
	for name, text := range map[string]string{
		"a": "\ufeffk\tv\r\n\r\nkey only\rx,y,z\n", "b": "", "c": "\n1\n22\n333\n4444\n55555\n666666\n7777777\n88888888", "d": "\ufeff", "e": "e,\n",
	} {
		w.write(t, "in/"+name, []byte(text))
	}
	const maxSize = "mapreduce.input.fileinputformat.split.maxsize="
	for i, job := range [][]string{
		{"TextInputFormat", "mapreduce.job.maps=7", "stream.map.input.ignoreKey=false"},
		{"TextInputFormat", "fs.local.block.size=20", "mapreduce.input.linerecordreader.line.maxlength=6"},
		{"KeyValueTextInputFormat", "mapreduce.input.keyvaluelinerecordreader.key.value.separator=,;", "textinputformat.record.delimiter=y"},
		{"lib.NLineInputFormat"},
		{"lib.NLineInputFormat", "mapreduce.input.lineinputformat.linespermap=3"},
		{"lib.CombineTextInputFormat", "textinputformat.record.delimiter=,"},
		{"lib.CombineTextInputFormat", maxSize + "10"},
		{"lib.CombineTextInputFormat", maxSize + "25"},
	} {
		out := fmt.Sprint("out", i)
		w.agree(t, out, "streaming", copying("in", out, job[1:], "-inputformat", mapred+job[0])...)
	}
}

func TestFilesOfNoBytesAreReadAsInHadoop(t *testing.T) {
	w := newTwin(t)
	for _, c := range hadoopsCodecs() {
		name := "empty" + c.Extension
		w.write(t, name, nil)
		args := copying(name, "out-"+strings.ToUpper(name), nil)
		if ours, theirs := w.runOurs(t, "streaming", args...), oracle.Run(t, w.hadoop, "streaming", args...); (ours.ExitCode == 0) != (theirs.ExitCode == 0) {
			t.Errorf("%s: exit code %d, and Hadoop's is %d\n%s%s", name, ours.ExitCode, theirs.ExitCode, ours.Stderr, theirs.Stderr)
		}
	}
}
