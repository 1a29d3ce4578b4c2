package streaming

import (
	"bytes"
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/lifeboat-mr/lifeboat/executor"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// buildIdentityMapper handles the one mapper whose output is not always Text: it
// has the types of the input, which decide the order, the partition and the bytes.
func (b *builder) buildIdentityMapper() error {
	keyClass, valueClass := b.Conf.Get(outputKeyProperty, longClass), b.Conf.Get(outputValueProperty, textClass)
	if b.reducer.command != nil {
		keyClass, valueClass = textClass, textClass
	}
	keyClass = strings.TrimSpace(b.Conf.Get("mapreduce.map.output.key.class", keyClass))
	valueClass = strings.TrimSpace(b.Conf.Get("mapreduce.map.output.value.class", valueClass))

	format := b.Conf.Get(inputFormatProperty, "")
	switch format[strings.LastIndexByte(format, '.')+1:] {
	case "KeyValueTextInputFormat", "SequenceFileAsTextInputFormat":
		if !b.mapSide.keyOnlyOutput {
			return nil
		}
	case "SequenceFileInputFormat":
		if b.reducers > 0 && keyClass == textClass && valueClass == textClass && !b.mapSide.keyOnlyOutput {
			return nil
		}
	case "TextInputFormat", "NLineInputFormat", "CombineTextInputFormat":
		if b.reducers > 0 && keyClass != longClass {
			return failure.New(failure.InvalidJob, "the identity mapper keys each line by its offset, which is not the %s "+
				"that this job sorts by, so Hadoop fails it too; to pass lines on, use -mapper cat", keyClass)
		}
		plain := b.job.Sort == nil && b.job.Partition == nil && b.job.NewCombiner == nil && !b.mapSide.keyOnlyOutput
		if plain && b.Conf.Get(outputFormatProperty, "") == textOutputFormat {
			b.job.NewMapper, b.job.Sort, b.job.Partition = executor.MapFunc(keyByOffset).New, compareOffsets, partitionOffset
			return nil
		}
	}
	return failure.New(failure.NeedsJava, "the identity mapper over %s passes on keys and values that need Hadoop's Java code", format)
}

func keyByOffset(t *executor.Task, _, line []byte) error {
	return t.Emit(strconv.AppendInt(nil, t.Offset(), 10), line)
}

func compareOffsets(a, b []byte) int { return cmp.Or(len(a)-len(b), bytes.Compare(a, b)) }

// partitionOffset hashes as LongWritable does, by the low bits.
func partitionOffset(key, _ []byte, reducers int) int {
	offset, _ := strconv.ParseInt(string(key), 10, 64)
	return int(offset&math.MaxInt32) % reducers
}

// passKeysOn is the identity reducer for values that are NullWritable.
func passKeysOn(t *executor.Task, _ []byte, values *executor.Values) error {
	for values.Next() {
		if err := t.Emit(values.Key(), nil); err != nil {
			return err
		}
	}
	return nil
}
