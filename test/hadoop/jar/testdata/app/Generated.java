package app;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;

/**
 * Runs one job for each seed from FIRST, COUNT in all, from in/ to out/SEED. The seed picks the API, the
 * type of key, its order and grouping, a combiner, a second output and a cache file. No result depends on
 * the order of a key's values, which Hadoop leaves open.
 */
@SuppressWarnings({"rawtypes", "unchecked", "deprecation"})
public class Generated {
  private static final Class[] KEYS = {Text.class, IntWritable.class, LongWritable.class, DoubleWritable.class, BytesWritable.class, VLongWritable.class, Pair.class};

  /** Has no raw comparator, and is partitioned by its word alone. */
  public static class Pair implements WritableComparable<Pair> {
    String word = "";
    int number;

    public void write(DataOutput out) throws IOException { out.writeUTF(word); out.writeInt(number); }
    public void readFields(DataInput in) throws IOException { word = in.readUTF(); number = in.readInt(); }
    public int compareTo(Pair other) { return word.equals(other.word) ? Integer.compare(number, other.number) : word.compareTo(other.word); }
    public int hashCode() { return word.hashCode(); }
    public String toString() { return word + "/" + number; }
  }

  public static class ByWord extends WritableComparator {
    public ByWord() { super(Pair.class, true); }
    public int compare(WritableComparable a, WritableComparable b) { return ((Pair) a).word.compareTo(((Pair) b).word); }
  }

  public static class Descending extends org.apache.hadoop.conf.Configured implements RawComparator {
    private WritableComparator ascending;

    public void setConf(Configuration conf) {
      ascending = conf == null ? null : WritableComparator.get(new JobConf(conf).getMapOutputKeyClass().asSubclass(WritableComparable.class), conf);
    }

    public int compare(byte[] a, int aAt, int aLength, byte[] b, int bAt, int bLength) { return ascending.compare(b, bAt, bLength, a, aAt, aLength); }
    public int compare(Object a, Object b) { return ascending.compare(b, a); }
  }

  /** Turns the lines "WORD NUMBER" into keys, and leaves out the words in the cache file. */
  static class Keys {
    private final Class<?> type;
    private final List<String> stopWords;

    Keys(Configuration conf) {
      type = new JobConf(conf).getMapOutputKeyClass();
      try {
        stopWords = conf.get("stop") == null ? List.of() : Files.readAllLines(Paths.get(conf.get("stop")));
      } catch (IOException e) {
        throw new IllegalStateException(e);
      }
    }

    Object of(Text line) {
      Pair pair = new Pair();
      pair.word = line.toString().split(" ")[0];
      pair.number = (int) number(line).get();
      Object[] keys = {new Text(pair.word), new IntWritable(pair.number), new LongWritable((long) pair.number << 33), new DoubleWritable(pair.number / 8.0),
          new BytesWritable(new Text(pair.word).copyBytes()), new VLongWritable(pair.number * 1000L), pair};
      return stopWords.contains(pair.word) ? null : keys[List.of(KEYS).indexOf(type)];
    }

    static LongWritable number(Text line) { return new LongWritable(Long.parseLong(line.toString().split(" ")[1])); }
  }

  static LongWritable sum(Iterator<LongWritable> values) {
    long sum = 0;
    while (values.hasNext()) {
      sum += values.next().get();
    }
    return new LongWritable(sum);
  }

  public static class NewMapper extends Mapper<LongWritable, Text, Object, LongWritable> {
    public void run(Context context) throws IOException, InterruptedException {
      Keys keys = new Keys(context.getConfiguration());
      MultipleOutputs<Object, LongWritable> more = new MultipleOutputs<>(context);
      while (context.nextKeyValue()) {
        Object key = keys.of(context.getCurrentValue());
        if (key != null) {
          context.write(key, Keys.number(context.getCurrentValue()));
        } else if (context.getConfiguration().getBoolean("more", false)) {
          more.write("more", context.getCurrentValue(), context.getCurrentKey(), "stopped/lines");
        }
      }
      more.close();
    }
  }

  public static class NewCombiner extends Reducer<Object, LongWritable, Object, LongWritable> {
    protected void reduce(Object key, Iterable<LongWritable> values, Context context) throws IOException, InterruptedException {
      context.write(key, sum(values.iterator()));
    }
  }

  public static class NewReducer extends Reducer<Object, LongWritable, Object, LongWritable> {
    public void run(Context context) throws IOException, InterruptedException {
      MultipleOutputs<Object, LongWritable> more = new MultipleOutputs<>(context);
      while (context.nextKey()) {
        Text first = new Text(context.getCurrentKey().toString());
        LongWritable sum = sum(context.getValues().iterator());
        context.getCounter("Own", "Odd sums").increment(sum.get() & 1);
        if (sum.get() < 0 && context.getConfiguration().getBoolean("more", false)) {
          more.write("more", first, sum);
        } else {
          context.write(first, sum);
        }
      }
      more.close();
    }
  }

  public static class OldMapper extends MapReduceBase implements org.apache.hadoop.mapred.Mapper<LongWritable, Text, Object, LongWritable> {
    private Keys keys;

    public void configure(JobConf conf) { keys = new Keys(conf); }

    public void map(LongWritable offset, Text line, OutputCollector<Object, LongWritable> out, Reporter reporter) throws IOException {
      if (keys.of(line) != null) {
        out.collect(keys.of(line), Keys.number(line));
      }
    }
  }

  public static class OldCombiner extends MapReduceBase implements org.apache.hadoop.mapred.Reducer<Object, LongWritable, Object, LongWritable> {
    public void reduce(Object key, Iterator<LongWritable> values, OutputCollector<Object, LongWritable> out, Reporter reporter) throws IOException {
      out.collect(key, sum(values));
    }
  }

  public static class OldReducer extends OldCombiner {
    private org.apache.hadoop.mapred.lib.MultipleOutputs more;
    private boolean usesMore;

    public void configure(JobConf conf) {
      more = new org.apache.hadoop.mapred.lib.MultipleOutputs(conf);
      usesMore = conf.getBoolean("more", false);
    }

    public void reduce(Object key, Iterator<LongWritable> values, OutputCollector<Object, LongWritable> out, Reporter reporter) throws IOException {
      Text first = new Text(key.toString());
      LongWritable sum = sum(values);
      reporter.incrCounter("Own", "Odd sums", sum.get() & 1);
      (sum.get() < 0 && usesMore ? more.getCollector("more", reporter) : out).collect(first, sum);
    }

    public void close() throws IOException { more.close(); }
  }

  public static void main(String[] args) throws Exception {
    for (long seed = Long.parseLong(args[0]); seed < Long.parseLong(args[0]) + Long.parseLong(args[1]); seed++) {
      Counters counters = run(seed);
      List<String> lines = new ArrayList<>(List.of("odd sums " + counters.findCounter("Own", "Odd sums").getValue()));
      for (TaskCounter name : List.of(TaskCounter.MAP_INPUT_RECORDS, TaskCounter.MAP_OUTPUT_RECORDS, TaskCounter.REDUCE_INPUT_GROUPS, TaskCounter.REDUCE_OUTPUT_RECORDS)) {
        lines.add(name + " " + counters.findCounter(name).getValue());
      }
      Files.write(Paths.get("out/" + seed + "/counters"), lines);
    }
  }

  private static Counters run(long seed) throws Exception {
    SplittableRandom random = new SplittableRandom(seed);
    JobConf conf = new JobConf(Generated.class);
    Class key = KEYS[random.nextInt(KEYS.length)];
    conf.setMapOutputKeyClass(key);
    conf.setMapOutputValueClass(LongWritable.class);
    conf.setNumMapTasks(1);
    conf.setNumReduceTasks(random.nextInt(4));
    conf.setBoolean("more", random.nextBoolean());
    if (random.nextBoolean()) {
      conf.setOutputKeyComparatorClass(Descending.class);
    }
    if (key == Pair.class && random.nextBoolean()) {
      conf.setOutputValueGroupingComparator(ByWord.class);
    }
    if (random.nextBoolean()) {
      conf.set("stop", "stop" + seed);
      org.apache.hadoop.filecache.DistributedCache.addCacheFile(new URI(Paths.get("stop").toUri() + "#stop" + seed), conf);
    }
    org.apache.hadoop.mapred.FileInputFormat.addInputPath(conf, new Path("in"));
    org.apache.hadoop.mapred.FileOutputFormat.setOutputPath(conf, new Path("out/" + seed));
    boolean combines = random.nextBoolean();
    if (seed % 2 == 0) {
      conf.setMapperClass(OldMapper.class);
      conf.setReducerClass(OldReducer.class);
      if (combines) {
        conf.setCombinerClass(OldCombiner.class);
      }
      org.apache.hadoop.mapred.lib.MultipleOutputs.addNamedOutput(conf, "more", org.apache.hadoop.mapred.TextOutputFormat.class, Text.class, LongWritable.class);
      return new Counters(JobClient.runJob(conf).getCounters());
    }
    Job job = Job.getInstance(conf);
    job.setMapperClass(NewMapper.class);
    job.setReducerClass(NewReducer.class);
    if (combines) {
      job.setCombinerClass(NewCombiner.class);
    }
    MultipleOutputs.addNamedOutput(job, "more", TextOutputFormat.class, Text.class, LongWritable.class);
    if (!job.waitForCompletion(false)) {
      throw new IOException("the job of seed " + seed + " failed");
    }
    return job.getCounters();
  }
}
