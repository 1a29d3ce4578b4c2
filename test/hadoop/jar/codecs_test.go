//go:build hadoop

package jar

import (
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
)

func TestSiteThatListsAnAbsentLZO(t *testing.T) {
	t.Parallel()
	const lzo = "com.hadoop.compression.lzo.LzoCodec"
	d := newDesk(t, files{"in/a": "a 1\n", "packed/a.lzo": "\x89LZO a\n", "conf/core-site.xml": servers.Site{
		"io.compression.codecs":         "org.apache.hadoop.io.compress.GzipCodec,\n " + lzo + ",com.hadoop.compression.lzo.LzopCodec",
		"mapreduce.map.output.compress": "true", "mapreduce.map.output.compress.codec": lzo,
	}.XML()})
	d.env = append(d.env, "HADOOP_CONF_DIR=conf")
	d.succeeds("jar app.jar app.Driver Pairs in out")
	d.want(files{"out/part-r-00000": "a\t1\n"})
	d.fails("jar app.jar app.Driver Pairs packed refused", failure.Unsupported, ".lzo", "hadoop-lzo")
}

func TestZstdWithoutLibhadoop(t *testing.T) {
	t.Parallel()
	const (
		compress = "jar -Dmapreduce.output.fileoutputformat.compress=true" +
			" -Dmapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.ZStandardCodec"
		formats = "org.apache.hadoop.mapreduce.lib."
	)
	d := newDesk(t, files{"in/a.zst": string(zstd.EncodeTo(zstd.EncodeTo(nil, []byte("b 2\n")), []byte("a 1\n")))})
	d.succeeds(compress + " -Dmapreduce.job.outputformat.class=" + formats + "output.SequenceFileOutputFormat app.jar app.Driver Pairs in sequence")
	// A cluster finds the codec of a SequenceFile by this name.
	d.wantIn(d.read("sequence/part-r-00000"), "org.apache.hadoop.io.compress.ZStandardCodec")
	d.succeeds(compress + " -Dmapreduce.job.inputformat.class=" + formats + "input.SequenceFileInputFormat app.jar app.Unchanged sequence out")
	if got, err := zstd.DecodeTo(nil, []byte(d.read("out/part-r-00000.zst"))); err != nil || string(got) != "a\t1\nb\t2\n" {
		t.Errorf("the output is %q, %v", got, err)
	}
}
