package streaming

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/lifeboat-mr/lifeboat/executor/streaming/internal/keyfield"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// buildOrder sets up KeyFieldBasedPartitioner and KeyFieldBasedComparator.
func (b *builder) buildOrder() error {
	// Hadoop's old API hands a grouping comparator decoded keys, and this one then
	// compares them whole. So naming it for groups changes nothing.
	b.takeKeyFieldClass("mapreduce.job.output.group.comparator.class", "Comparator")
	b.takeKeyFieldClass("mapreduce.job.combiner.group.comparator.class", "Comparator")

	if b.takeKeyFieldClass("mapreduce.job.output.key.comparator.class", "Comparator") {
		const property = "mapreduce.partition.keycomparator.options"
		spec, err := b.keySpec(property, b.Conf.Get(property, ""))
		if err != nil {
			return err
		}
		// Only identical keys tie under Compare, and bytes tell that sooner.
		b.job.Sort, b.job.SortKey, b.job.Group = spec.Compare, spec.SortKey, bytes.Compare
	}
	if b.takeKeyFieldClass(partitionerProperty, "Partitioner") && b.reducers > 1 {
		spec, err := b.partitionSpec()
		if err != nil {
			return err
		}
		b.job.Partition = func(key, _ []byte, reducers int) int { return spec.Partition(key, reducers) }
	}
	return nil
}

// takeKeyFieldClass reports whether a property names the KeyFieldBased class of a
// kind, and takes it out if so. A map-only job uses no such class at all.
func (b *builder) takeKeyFieldClass(property, kind string) bool {
	classes := []string{mapred + "lib.KeyFieldBased" + kind, "org.apache.hadoop.mapreduce.lib.partition.KeyFieldBased" + kind}
	if b.reducers != 0 && !slices.Contains(classes, strings.TrimSpace(b.Conf.Get(property, ""))) {
		return false
	}
	// Under another name it still tells this job's checkpoints from another's.
	b.Conf.Set("stream."+property, b.takeClass(property))
	return b.reducers != 0
}

func (b *builder) partitionSpec() (*keyfield.Spec, error) {
	const property, older = "mapreduce.partition.keypartitioner.options", "num.key.fields.for.partition"
	if _, isSet := b.Conf.Lookup(older); !isSet {
		return b.keySpec(property, b.Conf.Get(property, ""))
	}
	fields, err := b.Conf.Int(older, 0)
	if err != nil {
		return nil, err
	}
	if fields < 1 {
		return b.keySpec(older, "")
	}
	return b.keySpec(older, fmt.Sprint("-k1,", fields))
}

func (b *builder) keySpec(property, options string) (*keyfield.Spec, error) {
	spec, ignored, err := keyfield.Parse(options, b.Conf.Get("mapreduce.map.output.key.field.separator", "\t"))
	if err != nil {
		return nil, failure.New(failure.InvalidJob, "%s: %w", property, err)
	}
	if len(ignored) > 0 {
		b.Note("%s: as on Hadoop, %q has no effect; the options are -k, -n, -r and -nr", property, strings.Join(ignored, " "))
	}
	return spec, nil
}
