package app;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;

/**
 * Shuffles random records of each standard type, through combiners that pass them all on. It fails unless
 * each reducer gets what a stable sort gives. The arguments are the seeds that the files of in/ hold, in order.
 */
@SuppressWarnings({"rawtypes", "unchecked"})
public class Shuffled {
  private static final Class[] TYPES = {Text.class, BytesWritable.class, IntWritable.class, LongWritable.class};
  private static final int REDUCERS = 3;

  private static class Repeated {
    WritableComparable key;
    WritableComparable value;
    int times;
  }

  private static List<Repeated> generate(JobConf job, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    List<Repeated> records = new ArrayList<>();
    for (int i = 0; i < 20_000; i++) {
      Repeated record = new Repeated();
      int key = random.nextInt(1 << random.nextInt(14));
      record.key = field(job.getMapOutputKeyClass(), key);
      // Most keys keep one value for long, and some never do.
      record.value = field(job.getMapOutputValueClass(), random.nextInt(key % 5 == 0 ? 2 : 50) == 0 ? random.nextInt(100) : key);
      record.times = 1 + random.nextInt(4) / 3;
      records.add(record);
    }
    return records;
  }

  /** The lengths and the differences fall on both sides of every word's end. */
  private static WritableComparable field(Class<?> type, int number) {
    SplittableRandom random = new SplittableRandom(number);
    byte[] bytes = new byte[random.nextInt(10) == 0 ? 110 + random.nextInt(30) : random.nextInt(20)];
    Arrays.fill(bytes, (byte) (number % 3 - 1));
    for (int changes = random.nextInt(3); changes > 0 && bytes.length > 0; changes--) {
      bytes[bytes.length - 1 - random.nextInt(1 + random.nextInt(bytes.length))] = (byte) random.nextInt();
    }
    long signed = random.nextLong() >> random.nextInt(Long.SIZE);
    return type == Text.class ? new Text(bytes) : type == BytesWritable.class ? new BytesWritable(bytes)
        : type == IntWritable.class ? new IntWritable((int) signed) : new LongWritable(signed);
  }

  /** Sends one key to several reducers. */
  public static class ByValue extends Partitioner<Object, Object> {
    public int getPartition(Object key, Object value, int partitions) { return Math.floorMod(value.hashCode(), 7) / 6; }
  }

  public static class Generate extends Mapper<Object, Text, Object, Object> {
    protected void setup(Context context) throws IOException {
      Configuration conf = context.getConfiguration();
      if (!conf.get("chosen.partitioner").equals(conf.get(MRJobConfig.PARTITIONER_CLASS_ATTR, "none"))) {
        throw new IOException("the mapper finds the partitioner " + conf.get(MRJobConfig.PARTITIONER_CLASS_ATTR));
      }
    }

    protected void map(Object offset, Text seed, Context context) throws IOException, InterruptedException {
      for (Repeated record : generate(new JobConf(context.getConfiguration()), Long.parseLong(seed.toString()))) {
        for (int i = 0; i < record.times; i++) {
          context.write(record.key, record.value);
        }
      }
    }
  }

  /** Passes its records on only after it has read ahead and gone back, and spoils each that it has written. */
  public static class NewCombiner extends Reducer<Writable, Writable, Writable, Writable> {
    protected void reduce(Writable key, Iterable<Writable> values, Context context) throws IOException, InterruptedException {
      MarkableIterator<Writable> again = new MarkableIterator<>(values.iterator());
      for (int passed = 0; again.hasNext(); passed++) {
        Writable value = again.next();
        if (passed % 1000 == 2) {
          again.mark();
          for (int i = 0; i < 3 && again.hasNext(); i++) {
            again.next();
          }
          again.reset();
          value = again.next();
        }
        context.write(key, value);
        for (Writable used : List.of(key, value)) {
          if (used instanceof BinaryComparable) {
            Arrays.fill(((BinaryComparable) used).getBytes(), (byte) '!');
          }
        }
      }
    }
  }

  public static class OldCombiner extends MapReduceBase implements org.apache.hadoop.mapred.Reducer {
    public void reduce(Object key, Iterator values, OutputCollector out, Reporter reporter) throws IOException {
      while (values.hasNext()) {
        out.collect(key, values.next());
      }
    }
  }

  public static void main(String[] seeds) throws Exception {
    for (int i = 0; i < 3 * TYPES.length + 2; i++) {
      Job job = Job.getInstance();
      JobConf conf = (JobConf) job.getConfiguration();
      job.setJarByClass(Shuffled.class);
      job.setMapperClass(Generate.class);
      // The last two jobs keep the default partitioner, for Text and for BytesWritable.
      if (i < 3 * TYPES.length) {
        job.setPartitionerClass(ByValue.class);
      }
      conf.set("chosen.partitioner", conf.get(MRJobConfig.PARTITIONER_CLASS_ATTR, "none"));
      job.setNumReduceTasks(REDUCERS);
      job.setOutputKeyClass(TYPES[i % TYPES.length]);
      job.setOutputValueClass(TYPES[(i + i / TYPES.length + 1) % TYPES.length]);
      job.setOutputFormatClass(SequenceFileOutputFormat.class);
      if (i / TYPES.length % 2 == 1) {
        job.setCombinerClass(NewCombiner.class);
      } else if (i / TYPES.length == 2) {
        conf.setCombinerClass(OldCombiner.class);
      }
      FileInputFormat.addInputPath(job, new Path("in"));
      FileOutputFormat.setOutputPath(job, new Path("out/" + i));
      JobConf model = new JobConf(conf);
      if (!job.waitForCompletion(false)) {
        throw new IOException("job " + i + " failed");
      }
      check(model, job.getPartitionerClass().getConstructor().newInstance(), seeds, "out/" + i);
    }
  }

  private static void check(JobConf job, Partitioner partitioner, String[] seeds, String output) throws IOException {
    List<Repeated> sorted = new ArrayList<>();
    for (String seed : seeds) {
      sorted.addAll(generate(job, Long.parseLong(seed)));
    }
    sorted.sort((a, b) -> a.key.compareTo(b.key));
    Writable key = field(job.getMapOutputKeyClass(), 0);
    Writable value = field(job.getMapOutputValueClass(), 0);
    for (int reducer = 0; reducer < REDUCERS; reducer++) {
      Path part = new Path(output + "/part-r-0000" + reducer);
      try (SequenceFile.Reader in = new SequenceFile.Reader(new Configuration(), SequenceFile.Reader.file(part))) {
        for (Repeated record : sorted) {
          for (int i = 0; i < record.times && partitioner.getPartition(record.key, record.value, REDUCERS) == reducer; i++) {
            if (!in.next(key, value) || !key.equals(record.key) || !value.equals(record.value)) {
              throw new IOException(part + " has " + key + " = " + value + " in place of " + record.key + " = " + record.value);
            }
          }
        }
        if (in.next(key, value)) {
          throw new IOException(part + " has too many records");
        }
      }
    }
  }
}
