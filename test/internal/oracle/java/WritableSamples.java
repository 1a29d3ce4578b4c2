import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.ByteWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.SequenceFile.Writer;
import org.apache.hadoop.io.ShortWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.VIntWritable;
import org.apache.hadoop.io.VLongWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.util.Tool;

/** Fills a folder with a SequenceFile of awkward values for each common Writable, named after it. */
public final class WritableSamples extends Configured implements Tool {
  private static LongStream whole() {
    return LongStream.of(0, -1, 127, 128, -112, -113, -129, 32767, 32768, 1 << 24,
        Integer.MAX_VALUE, Integer.MIN_VALUE, Long.MAX_VALUE, Long.MIN_VALUE);
  }

  private static Stream<Double> real() {
    return Stream.of(0.0, -0.0, 1.0, 0.1, -2.5, 0.001, 0.0001, 9999999.0, 1e7, 1.0 / 3, 1.5e300,
        Double.NaN, Double.NEGATIVE_INFINITY);
  }

  private static Stream<byte[]> bytes() {
    return Stream.of(new byte[0], new byte[] {'a', '\t', 0, -1, -61, -87}, "z".repeat(300).getBytes());
  }

  @Override
  public int run(String[] args) throws Exception {
    SequenceFile.Metadata metadata = new SequenceFile.Metadata();
    metadata.set(new Text("note"), new Text("readers skip this"));
    for (Stream<? extends Writable> samples : List.of(
        bytes().map(Text::new),
        bytes().map(BytesWritable::new),
        Stream.of(NullWritable.get(), NullWritable.get()),
        Stream.of(true, false).map(BooleanWritable::new),
        whole().mapToObj(n -> new ByteWritable((byte) n)),
        whole().mapToObj(n -> new ShortWritable((short) n)),
        whole().mapToObj(n -> new IntWritable((int) n)),
        whole().mapToObj(LongWritable::new),
        whole().mapToObj(n -> new VIntWritable((int) n)),
        whole().mapToObj(VLongWritable::new),
        real().map(n -> new FloatWritable(n.floatValue())),
        real().map(DoubleWritable::new))) {
      List<? extends Writable> values = samples.toList();
      Class<?> type = values.get(0).getClass();
      try (Writer out = SequenceFile.createWriter(getConf(), Writer.file(new Path(args[0], type.getSimpleName())),
          Writer.keyClass(type), Writer.valueClass(type), Writer.metadata(metadata),
          Writer.compression(SequenceFile.CompressionType.RECORD))) {
        for (Writable value : values) {
          out.append(value, value);
        }
      }
    }
    return 0;
  }
}
