package format

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/codec"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

const (
	sequenceIn  = newAPI + "input.SequenceFileInputFormat"
	sequenceOut = newAPI + "output.SequenceFileOutputFormat"
)

func mustWrite(t *testing.T, c *conf.Conf, texts ...string) (name, data string) {
	t.Helper()
	var fields [][]byte
	for _, text := range texts {
		fields = append(fields, []byte(text))
	}
	name, data, err := writePart(c, fields...)
	if err != nil {
		t.Fatal(err)
	}
	return name, data
}

func wantTasks(t *testing.T, want [][]string, files tree, properties ...string) {
	t.Helper()
	got, err := readJob(t, files, properties...)
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}

func TestKeyValueLines(t *testing.T) {
	wantTasks(t, [][]string{{"a=b,c", "alone=", "=", "=v"}}, tree{"in": "a,b,c\nalone\n\n,v"},
		inputClass, newAPI+"input.KeyValueTextInputFormat", keySeparatorProperty, ",")
}

func TestNLinesEach(t *testing.T) {
	wantTasks(t, [][]string{{"4:c", "6:d"}, {"0:", "1:b"}, {"8:e"}}, tree{"in": "\nb\r\nc\rd\ne"},
		inputClass, newAPI+"input.NLineInputFormat", linesPerMapProperty, "2")
}

func TestCombinedFilesAreEachDecoded(t *testing.T) {
	_, zipped := mustWrite(t, newConf(compressProperty, "true"), "z", "z")
	wantTasks(t, [][]string{{"0:a", "2:b", "0:z\tz", "0:c"}}, tree{"in/a": "a\nb", "in/b.deflate": zipped, "in/c": "\ufeffc", "in/0": ""},
		inputClass, newAPI+"input.CombineTextInputFormat")
}

func TestTextOutput(t *testing.T) {
	long := []byte(filler(writeBufferSize))
	_, got, err := writePart(newConf(outputSeparatorProperty, "::"),
		[]byte("k"), []byte("v"), []byte("key"), nil, nil, []byte("value"), nil, nil, []byte{}, []byte{}, long, []byte("v"))
	if want := "k::v\nkey\nvalue\n::\n" + string(long) + "::v\n"; err != nil || got != want {
		t.Errorf("got %.40q, %v", got, err)
	}
}

func TestPartNames(t *testing.T) {
	for want, properties := range map[string][]string{
		"part-r-00007":         nil,
		"part-00007":           {conf.NewAPI, "false", baseNameProperty, "ignored"},
		"day-r-00007.deflate":  {baseNameProperty, "day", compressProperty, "true"},
		"sequence-r-00007":     {baseNameProperty, "sequence", compressProperty, "true", outputClass, sequenceOut},
		"part-r-00007.deflate": {compressProperty, "true", codecProperty, "org.apache.hadoop.io.compress.DeflateCodec"},
	} {
		if got, _ := mustWrite(t, newConf(properties...)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	lazy, err := NewOutput(newConf(outputClass, newAPI+"output.LazyOutputFormat", lazyFormatProperty, sequenceOut))
	if err != nil || !lazy.Lazy() || lazy.PartName(true, 123456) != "part-m-123456" {
		t.Errorf("got %v, %v", lazy, err)
	}
}

func TestOutputsThatAreRefused(t *testing.T) {
	for _, c := range []struct {
		reason     failure.Reason
		properties []string
	}{
		{failure.NeedsJava, []string{outputClass, "com.example.Parquet"}},
		{failure.NeedsJava, []string{compressProperty, "true", codecProperty, "com.example.Codec"}},
		{failure.NeedsJava, []string{outputClass, sequenceOut, valueClassProperty, "com.example.Point"}},
		{failure.Unsupported, []string{baseNameProperty, "../part"}},
		{failure.InvalidJob, []string{outputClass, sequenceOut, compressProperty, "true", compressionTypeProperty, "ROW"}},
		{failure.InvalidJob, []string{outputClass, sequenceOut, keyClassProperty, writablePackage + "ByteWritable"}},
		{failure.InvalidJob, []string{outputClass, sequenceOut, valueClassProperty, writablePackage + "NullWritable"}},
	} {
		_, _, err := writePart(newConf(c.properties...), []byte("300"), []byte("v"))
		wantFailure(t, err, c.reason, c.properties[len(c.properties)-1])
	}
}

func TestCompressedTextReadsBackAndFailsWhenCut(t *testing.T) {
	for _, c := range codec.All() {
		name, data := mustWrite(t, newConf(compressProperty, "true", codecProperty, c.Class), "a", "1", "b", "2")
		wantTasks(t, [][]string{{"0:a\t1", "4:b\t2"}}, tree{"in/" + name: data})
		_, err := readJob(t, tree{"in/" + name: data[:len(data)-1]})
		wantFailure(t, err, failure.InputCorrupt, fmt.Sprintf("%s at offset %d", name, len(data)-1))
	}
}

func TestALargeFileIsDecodedAhead(t *testing.T) {
	var fields, want []string
	for i, offset := 0, 0; i < 3000; i++ {
		key, value := fmt.Sprint(i), fmt.Sprint(i*i*i)
		fields, want = append(fields, key, value), append(want, fmt.Sprintf("%d:%s\t%s", offset, key, value))
		offset += len(key) + len(value) + 2
	}
	for _, c := range codec.All() {
		name, data := mustWrite(t, newConf(compressProperty, "true", codecProperty, c.Class), fields...)
		wantTasks(t, [][]string{want}, tree{"in/" + name: data}, "mapreduce.job.maps", "1")
		_, err := readJob(t, tree{"in/" + name: data[:len(data)/2]})
		wantFailure(t, err, failure.InputCorrupt, name)

		// A task that fails closes its reader while the decoder is still at work.
		input, splits, _ := plan(t, tree{"in/" + name: data})
		r, err := input.Open(t.Context(), splits[0])
		if err != nil || r.(*lineReader).decoding.full == nil || r.Close() != nil {
			t.Errorf("%s is not decoded ahead, or cannot be closed early: %v", name, err)
		}
	}
}

func TestBzip2SplitsYieldEachLineOnce(t *testing.T) {
	var file string
	for _, text := range []string{"a\n", "b\r", "\nc\r", "d", "e\n\n", "f"} {
		var block strings.Builder
		encoder := codec.Bzip2.NewEncoder()
		encoder.Reset(&block)
		if _, err := encoder.Write([]byte(text)); err != nil || encoder.Close() != nil {
			t.Fatal(err)
		}
		file += block.String()
	}
	for _, size := range []string{"3", "40", "85"} {
		tasks, err := readJob(t, tree{"in/a.bz2": file}, maxSplitProperty, size)
		var lines []string
		for _, record := range slices.Concat(tasks...) {
			_, line, _ := strings.Cut(record, ":")
			lines = append(lines, line)
		}
		if slices.Sort(lines); err != nil || !slices.Equal(lines, []string{"", "a", "b", "c", "de", "f"}) {
			t.Errorf("splits of %s give %q, %v", size, tasks, err)
		}
	}
}

func TestWritablesReadBackAsTheirText(t *testing.T) {
	for class, text := range map[string]string{
		"Text": "\xff" + filler(200), "BytesWritable": "\x00\xff", "NullWritable": "(null)", "BooleanWritable": "true",
		"ByteWritable": "-128", "ShortWritable": "-2", "IntWritable": "2147483647", "LongWritable": "-9223372036854775808",
		"VIntWritable": "-113", "VLongWritable": "1099511627776", "FloatWritable": "0.1", "DoubleWritable": "-1.0E-4",
	} {
		_, data := mustWrite(t, newConf(outputClass, sequenceOut, keyClassProperty, writablePackage+class), text, "")
		wantTasks(t, [][]string{{text + "="}}, tree{"in/map-file/data": data, "in/map-file/index": ""}, inputClass, sequenceIn)
	}
	_, data := mustWrite(t, newConf(outputClass, sequenceOut, keyClassProperty, bytesClass), "\x00\xff", "\xff")
	wantTasks(t, [][]string{{"00 ff=\ufffd"}}, tree{"in": data}, inputClass, newAPI+"input.SequenceFileAsTextInputFormat")
}

func TestSequenceFilesThatAreRefused(t *testing.T) {
	_, empty := mustWrite(t, newConf(outputClass, sequenceOut))
	_, data := mustWrite(t, newConf(outputClass, sequenceOut), "key", "value")
	atRecord := fmt.Sprint("/in at offset ", len(empty))

	_, _, err := plan(t, tree{"in/a": data, "in/b": strings.Replace(data, "io.Text", "io.UTF8", 1)}, inputClass, sequenceIn)
	wantFailure(t, err, failure.NeedsJava, "/in/b", "io.UTF8")
	_, _, err = plan(t, tree{"in": "plain text"}, inputClass, sequenceIn)
	wantFailure(t, err, failure.InputCorrupt, "/in at offset 0: not a SequenceFile")
	_, err = readJob(t, tree{"in": data[:len(data)-1]}, inputClass, sequenceIn)
	wantFailure(t, err, failure.InputCorrupt, atRecord, "ends too soon")
	_, err = readJob(t, tree{"in": strings.Replace(data, "\x03key", "\x04key", 1)}, inputClass, sequenceIn)
	wantFailure(t, err, failure.InputCorrupt, atRecord, "not a "+textClass)
}

func TestTeraRecords(t *testing.T) {
	var fields, want []string
	for i := range 7 {
		fields = append(fields, fmt.Sprintf("%010d", i), fmt.Sprintf("%090d", i))
		want = append(want, fields[2*i]+"="+fields[2*i+1])
	}
	_, data := mustWrite(t, newConf(outputClass, teraPackage+"TeraOutputFormat", compressProperty, "true"), fields...)
	for _, size := range []string{"35", "100", "350", "700"} {
		got, err := readJob(t, tree{"in": data}, inputClass, teraPackage+"TeraInputFormat", maxSplitProperty, size)
		if err != nil || !slices.Equal(slices.Concat(got...), want) {
			t.Errorf("splits of %s give %q, %v", size, got, err)
		}
	}
	_, err := readJob(t, tree{"in": data[:642]}, inputClass, teraPackage+"TeraInputFormat")
	wantFailure(t, err, failure.InputCorrupt, "/in at offset 600", "42 bytes into")
}

func TestReaderMemoryCoversTheCodecs(t *testing.T) {
	_, blocks := mustWrite(t, newConf(outputClass, sequenceOut, compressProperty, "true", codecProperty, codec.Bzip2.Class))
	for _, class := range []string{"", sequenceIn} {
		input, _, err := plan(t, tree{"in/a.bz2": blocks}, inputClass, class)
		if err != nil || input.ReaderMemory() <= codec.Bzip2.DecoderMemory {
			t.Errorf("%q needs %d, %v", class, input.ReaderMemory(), err)
		}
	}
}
