package app;

import java.io.*;
import java.nio.file.Files;
import java.nio.file.Paths;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.*;
import org.apache.hadoop.mapreduce.lib.output.*;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** Lists each station's readings, highest first, with as many parts of its own as a job can have. */
public class Readings extends Configured implements Tool {
  enum Seen { STATIONS }

  public static class Reading implements WritableComparable<Reading> {
    String station;
    int value;

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeUTF(station);
      out.writeInt(value);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      station = in.readUTF();
      value = in.readInt();
    }

    @Override
    public int compareTo(Reading other) {
      return station.equals(other.station) ? Integer.compare(other.value, value) : station.compareTo(other.station);
    }
  }

  public static class SameStation extends WritableComparator {
    SameStation() {
      super(Reading.class, true);
    }

    @Override
    @SuppressWarnings("rawtypes")
    public int compare(WritableComparable a, WritableComparable b) {
      return ((Reading) a).station.compareTo(((Reading) b).station);
    }
  }

  public static class ByStation extends Partitioner<Reading, IntWritable> {
    @Override
    public int getPartition(Reading key, IntWritable value, int partitions) {
      return key.station.length() % partitions;
    }
  }

  public static class Semicolons extends TextInputFormat {
    @Override
    public RecordReader<LongWritable, Text> createRecordReader(InputSplit split, TaskAttemptContext context) {
      return new LineRecordReader(new byte[] {';'});
    }
  }

  public static class Parse extends Mapper<LongWritable, Text, Reading, IntWritable> {
    @Override
    protected void map(LongWritable offset, Text record, Context context) throws IOException, InterruptedException {
      Reading reading = new Reading();
      reading.station = library.Shipped.clean(record.toString().split(" ")[0]);
      reading.value = Integer.parseInt(record.toString().split(" ")[1]);
      context.write(reading, new IntWritable(reading.value));
    }
  }

  public static class List extends Reducer<Reading, IntWritable, Text, Text> {
    private MultipleOutputs<Text, Text> outputs;

    @Override
    protected void setup(Context context) {
      outputs = new MultipleOutputs<>(context);
    }

    @Override
    protected void reduce(Reading key, Iterable<IntWritable> values, Context context) throws IOException, InterruptedException {
      MarkableIterator<IntWritable> twice = new MarkableIterator<>(values.iterator());
      twice.mark();
      StringBuilder all = new StringBuilder();
      twice.forEachRemaining(value -> all.append(value).append(' '));
      twice.reset();
      context.write(new Text(key.station), new Text(all + Files.readString(Paths.get("tables/units/heat"))));
      outputs.write(new Text(key.station), new Text(bundled.Bundled.mark(twice.next().get())), "highest/" + key.station);
      context.getCounter(Seen.STATIONS).increment(1);
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      outputs.close();
    }
  }

  @Override
  public int run(String[] args) throws Exception {
    Job job = Job.getInstance(getConf(), "readings");
    job.setJarByClass(Readings.class);
    job.setInputFormatClass(Semicolons.class);
    job.setMapperClass(Parse.class);
    job.setMapOutputKeyClass(Reading.class);
    job.setMapOutputValueClass(IntWritable.class);
    job.setPartitionerClass(ByStation.class);
    job.setGroupingComparatorClass(SameStation.class);
    job.setReducerClass(List.class);
    job.setNumReduceTasks(2);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    boolean succeeded = job.waitForCompletion(true);
    System.out.println("stations " + job.getCounters().findCounter(Seen.STATIONS).getValue());
    return succeeded ? 0 : 1;
  }

  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new Readings(), args));
  }
}
