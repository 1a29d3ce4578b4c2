//go:build hadoop

package oracle_test

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/codec"
)

// A streamingJob is a random job whose result Hadoop defines. Hadoop does not
// define the order of one key's values, so either those are all alike or the
// reducer takes no notice of their order.
type streamingJob struct {
	*rand.Rand
	t                *testing.T
	generic, options []string
	files            map[string]string
	// textOnly is set if Hadoop could not write the job's records to a SequenceFile.
	textOnly bool
}

const mapredPackage = "org.apache.hadoop.mapred."

func (j *streamingJob) oneOf(choices ...string) string { return choices[j.IntN(len(choices))] }
func (j *streamingJob) sometimes() bool                { return j.IntN(3) == 0 }
func (j *streamingJob) option(words ...string)         { j.options = append(j.options, words...) }

// set gives a property, in one of the ways that people do.
func (j *streamingJob) set(name string, value any) {
	switch setting := fmt.Sprint(name, "=", value); j.IntN(5) {
	case 0:
		j.option("-jobconf", setting)
	case 1:
		j.generic = append(j.generic, "-D"+setting)
	default:
		j.generic = append(j.generic, "-D", setting)
	}
}

// setSometimes returns the value in force.
func (j *streamingJob) setSometimes(name, usual string, others ...string) string {
	if j.IntN(2) == 0 {
		return usual
	}
	value := j.oneOf(others...)
	j.set(name, value)
	return value
}

func (j *streamingJob) setReducers(least int) {
	n := strconv.Itoa(least + j.IntN(4))
	if j.sometimes() {
		j.set(j.oneOf("mapreduce.job.reduces", "mapred.reduce.tasks"), n)
	} else {
		j.option("-numReduceTasks", n)
	}
}

// word is short, so that words repeat, and often not UTF-8.
func (j *streamingJob) word() (word string) {
	for range j.IntN(4) {
		word += j.oneOf("a", "b", "B", "z", "0", "7", "é", "€", "😀", "\ue000", "\x00", "\x7f", "\x80", "\xff", "\xe2\x82", "\xed\xa0\x80", "\xf0\x9f")
	}
	return word
}

func (j *streamingJob) number() string {
	n := float64(j.IntN(81)-40) / 4 * []float64{1, 1, 100, 4e6}[j.IntN(4)]
	return strconv.FormatFloat(n, 'f', -1, 64)
}

func (j *streamingJob) lines(line func() string) []string {
	lines := make([]string, 20+j.IntN(150))
	for i := range lines {
		lines[i] = line()
	}
	return lines
}

// fields makes lines with up to four fields, and with stray separators.
func (j *streamingJob) fields(separator string) func() string {
	return func() string {
		line := j.word()
		for range j.IntN(4) {
			line += j.oneOf(separator, separator, separator, "\t", ":", " ") + j.word()
		}
		return line
	}
}

// withOneValueForEachKey repeats a key's first line in place of its others.
func withOneValueForEachKey(lines []string, separator string, keyFields int) []string {
	first := map[string]string{}
	for i, line := range lines {
		fields := strings.Split(line, separator)
		key := strings.Join(fields[:min(len(fields), keyFields)], separator)
		if _, seen := first[key]; !seen {
			first[key] = line
		}
		lines[i] = first[key]
	}
	return lines
}

// writeInput deals lines out to files of various line ends, codecs and splits.
func (j *streamingJob) writeInput(lines []string, mayCompress bool, ends ...string) {
	if ends == nil {
		ends = [][]string{{"\n"}, {"\n"}, {"\r\n"}, {"\n", "\r", "\r\n"}}[j.IntN(4)]
	}
	size := 0
	for file := 1 + j.IntN(3); file > 0; file-- {
		text := j.oneOf("", "", "", "\ufeff")
		for _, line := range lines[:len(lines)/file] {
			text += line + j.oneOf(ends...)
		}
		lines = lines[len(lines)/file:]
		if j.sometimes() {
			text = strings.TrimSuffix(text, ends[0])
		}
		name := fmt.Sprint("in/", j.oneOf("data", "é ", "a-"), file)
		if mayCompress && j.sometimes() {
			compression := j.codec()
			name, text = name+compression.Extension, j.compress(compression, text)
		}
		j.files[name], size = text, size+len(text)
	}
	j.files["in/"+j.oneOf("_hidden", ".hidden")] = "never read\n"
	switch j.IntN(4) {
	case 0:
		j.set("fs.local.block.size", size/4+j.IntN(size/2+1)+1)
	case 1:
		j.set(j.oneOf("mapreduce.job.maps", "mapred.map.tasks"), 2+j.IntN(4))
		j.setSometimes("mapreduce.input.fileinputformat.split.minsize", "", "100", "333")
	}
}

// codec leaves out zstd, for which Hadoop needs its native library.
func (j *streamingJob) codec() *codec.Codec {
	return []*codec.Codec{codec.Gzip, codec.Deflate, codec.Bzip2, codec.Snappy, codec.LZ4}[j.IntN(5)]
}

func (j *streamingJob) compress(compression *codec.Codec, text string) string {
	var file bytes.Buffer
	encoder := compression.NewEncoder()
	encoder.Reset(&file)
	if _, err := io.WriteString(encoder, text); err != nil {
		j.t.Fatal(err)
	}
	if err := encoder.Close(); err != nil {
		j.t.Fatal(err)
	}
	return file.String()
}

func (j *streamingJob) varyOutput() {
	j.setSometimes(j.oneOf("mapreduce.output.textoutputformat.separator", "mapred.textoutputformat.separator"), "", ";", " => ", "é", "")
	if j.IntN(6) == 0 {
		j.option("-lazyOutput")
	}
	isSequence := !j.textOnly && j.IntN(6) == 0
	if isSequence {
		j.option("-outputformat", mapredPackage+"SequenceFileOutputFormat")
		j.set("mapreduce.job.output.key.class", "org.apache.hadoop.io.Text")
		j.setSometimes("mapreduce.output.fileoutputformat.compress.type", "", "BLOCK", "NONE")
	}
	if j.sometimes() {
		j.set(j.oneOf("mapreduce.output.fileoutputformat.compress", "mapred.output.compress"), true)
		j.setSometimes("mapreduce.output.fileoutputformat.compress.codec", "", j.codec().Class)
	}
}

func (j *streamingJob) varyProtocol() {
	separators := []string{",", " ", "::", "é", "|", ".", "aa"}
	separator := j.setSometimes("stream.map.output.field.separator", "\t", separators...)
	keyFields, _ := strconv.Atoi(j.setSometimes("stream.num.map.output.key.fields", "1", "0", "2", "3", "9"))
	j.writeInput(withOneValueForEachKey(j.lines(j.fields(separator)), separator, max(keyFields, 1)), true)
	j.option("-mapper", j.oneOf("cat", "/bin/cat", "tr z Z", "sed p", "tac"))
	j.setReducers(0)

	j.setSometimes("stream.reduce.input.field.separator", "", append(separators, "")...)
	j.setSometimes("stream.reduce.output.field.separator", "", append(separators, "")...)
	j.setSometimes("stream.num.reduce.output.key.fields", "", "2", "3")
	if reducer := j.oneOf("", "cat", "cat", "uniq -c", "wc -l", "NONE", "tr B '\\r'", mapredPackage+"lib.IdentityReducer"); reducer != "" {
		j.option("-reducer", reducer)
	}
	if j.IntN(6) == 0 {
		j.set(j.oneOf("stream.map.output", "stream.reduce.input", "stream.reduce.output"), "keyonlytext")
		j.textOnly = true
	}
}

// varyKeySpecs has keys of a word, a number, a word, a number and some padding,
// since Hadoop gives no order to two keys that both lack a span.
func (j *streamingJob) varyKeySpecs() {
	separator := j.setSometimes(j.oneOf("mapreduce.map.output.key.field.separator", "map.output.key.field.separator"), "\t", ",", " ", "|", "::", "§")
	j.set("stream.num.map.output.key.fields", 9)
	j.writeInput(j.lines(func() string {
		return strings.Join([]string{j.word(), j.number(), j.word(), j.number(), "padding-padding"}, separator)
	}), false)
	j.option("-mapper", "cat", "-reducer", j.oneOf("cat", "cat", "uniq -c"))
	j.setReducers(1)

	span := func() string {
		first := 1 + j.IntN(4)
		return fmt.Sprint(j.oneOf("-k", "-k", "-k "), first, j.oneOf("", "", ".2", ".3"),
			j.oneOf("", fmt.Sprint(",", first), fmt.Sprint(",", first, ".2"), fmt.Sprint(",", 1+j.IntN(6))))
	}
	if !j.sometimes() {
		j.option("-partitioner", mapredPackage+"lib.KeyFieldBasedPartitioner")
		if j.IntN(5) == 0 {
			j.set("num.key.fields.for.partition", j.IntN(4))
		}
		j.set("mapreduce.partition.keypartitioner.options", j.oneOf(span(), span(), span()+" "+span(), "-k7", "-n", ""))
	}
	if j.IntN(4) == 0 {
		return
	}
	comparator := j.oneOf(mapredPackage+"lib.", "org.apache.hadoop.mapreduce.lib.partition.") + "KeyFieldBasedComparator"
	j.set(j.oneOf("mapreduce.job.output.key.comparator.class", "mapred.output.key.comparator.class"), comparator)
	j.setSometimes("mapreduce.job.output.group.comparator.class", "", comparator)
	options := j.oneOf("", "", "-r ")
	for range 1 + j.IntN(3) {
		if field := j.oneOf("2", "4"); len(separator) == 1 && j.IntN(2) == 0 {
			options += "-k" + field + j.oneOf("n", "nr", ","+field+"n", "n,"+field+"r", ","+field+"rn") + " "
		} else {
			options += span() + j.oneOf(" ", "r ")
		}
	}
	// The last span is the whole key, so that no two keys tie.
	j.set("mapreduce.partition.keycomparator.options", options+j.oneOf("-k1", "-k1r"))
}

func (j *streamingJob) varyInputFormat() {
	lines := j.lines(j.fields(","))
	switch format := j.oneOf("TextInputFormat", "KeyValueTextInputFormat", "lib.NLineInputFormat", "lib.CombineTextInputFormat"); format {
	case "lib.NLineInputFormat":
		j.set("mapreduce.input.lineinputformat.linespermap", len(lines)/3+j.IntN(9))
		j.option("-inputformat", mapredPackage+format)
		j.writeInput(lines, false)
	case "lib.CombineTextInputFormat":
		j.option("-inputformat", mapredPackage+format)
		j.writeInput(lines, false)
	default:
		j.option("-inputformat", j.oneOf("", mapredPackage)+format)
		j.setSometimes("mapreduce.input.keyvaluelinerecordreader.key.value.separator", "", ",", "::")
		if delimiter := j.setSometimes("textinputformat.record.delimiter", "", "|", "<>", "§"); delimiter != "" && format == "TextInputFormat" {
			j.writeInput(lines, false, delimiter, delimiter, "\n")
		} else {
			j.writeInput(lines, false)
		}
	}
	j.setSometimes("stream.map.input.ignoreKey", "", "true", "false")
	j.setSometimes("stream.map.input.field.separator", "", ",", "==")
	if j.IntN(8) == 0 {
		j.option("-io", "keyonlytext")
		j.textOnly = true
	}
	j.option("-mapper", "cat", "-reducer", "sort")
	j.setReducers(0)
}

func (j *streamingJob) varyIdentity() {
	lines := withOneValueForEachKey(j.lines(j.fields("\t")), "\t", 1)
	if j.sometimes() {
		j.option("-mapper", mapredPackage+"lib.IdentityMapper")
	}
	j.setReducers(0)
	j.textOnly = true
	if j.IntN(2) == 0 {
		j.files["in/only"] = strings.Join(lines, "\n") // Two files would share offsets.
		return
	}
	j.writeInput(lines, true)
	j.option("-inputformat", "KeyValueTextInputFormat", "-reducer", "cat")
}

func (j *streamingJob) varyAggregate() {
	j.writeInput(j.lines(func() string {
		function := j.oneOf("LongValueSum", "longvaluemax", "LongValueMin", "DoubleValueSum",
			"StringValueMax", "StringValueMin", "UniqValueCount", "ValueHistogram")
		value := j.word()
		switch function[0] {
		case 'L', 'l':
			value = j.oneOf("1", "+7", "-30", "007", "9223372036854775807")
		case 'D':
			value = j.number() + j.oneOf("", "", " ", "d", "e1")
		case 'V':
			value = j.oneOf("a", "b", value) + j.oneOf("", "\t3")
		}
		return function + ":" + j.oneOf("", "x", "y:z", "\xff") + "\t" + value
	}), true)
	j.option("-mapper", "cat", "-reducer", j.oneOf("aggregate", "Aggregate"))
	j.setReducers(1)
}

func (j *streamingJob) varyCombiner() {
	j.files["sum.sh"] = "#!/bin/sh\nawk -F'\\t' 'NR > 1 && $1 != key {print key \"\\t\" sum; sum = 0} {key = $1; sum += $2} END {print key \"\\t\" sum}'\n"
	j.generic = append(j.generic, "-files", "sum.sh")
	j.writeInput(j.lines(func() string { return fmt.Sprint(j.oneOf("a", "b", "é", "c d", "\xff"), "\t", j.IntN(99)) }), true)
	j.option("-mapper", "cat", "-combiner", "sum.sh", "-reducer", "sum.sh")
	j.setReducers(1)
}

// varyCommand has a script print its arguments and variables.
func (j *streamingJob) varyCommand() {
	j.files["show.sh"] = `cat >/dev/null
printf '<%s>\n' "$@" "${my_setting_1-unset}" "$ONE" "$TWO" "$mapred_task_is_map $mapreduce_task_partition $mapred_reduce_tasks" \
  "${map_input_file##*/} $mapreduce_map_input_start $map_input_length" \
  "${mapred_job_id:+j}${mapred_tip_id:+t}${mapred_task_id:+a}${mapred_work_output_dir:+o} $mapred_skip_on $mapred_task_partition"
printf '%s\n' "$1" >&2
`
	j.generic = append(j.generic, "-files", "show.sh#show")
	j.writeInput(j.lines(j.word), true)
	j.setSometimes("my.setting-1", "", "a b", "${mapreduce.job.reduces}${no.such}", "${env.NO_SUCH:-x}", "é=", "")
	j.option("-cmdenv", j.oneOf("ONE=1", "ONE=", "ONE=a=b", "ONE=a b", "ONE=1 TWO=2", "ONE=${mapreduce.job.reduces}"))
	command := j.oneOf("show", "./show", "sh show") + " 'reporter:counter:G,own," + j.oneOf("2", "-1", "+3 ", " 4", "5,", "6,7", "x") + "' "
	for range j.IntN(12) {
		command += j.oneOf("a", "é", " ", " ", "'", `"`, `\`, "|", "$x", "${user.name}", "%20", "+", "\t", "*")
	}
	j.option("-mapper", command, "-reducer", "sort")
	j.setReducers(0)
}
