package app;

import java.io.File;
import java.io.IOException;
import java.util.StringTokenizer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Has no ToolRunner, insists on YARN, and asks for one task at a time. Arguments: IN OUT [MEETING]. */
public class ClassicWordCount {
  public static class Words extends Mapper<Object, Text, Text, IntWritable> {
    private static final IntWritable ONE = new IntWritable(1);
    private static final Text WORD = new Text();

    @Override
    protected void setup(Context context) throws IOException, InterruptedException {
      meet(context.getConfiguration());
    }

    @Override
    protected void map(Object offset, Text line, Context context) throws IOException, InterruptedException {
      for (StringTokenizer words = new StringTokenizer(line.toString()); words.hasMoreTokens(); ) {
        WORD.set(words.nextToken());
        context.write(WORD, ONE);
      }
    }
  }

  public static class Sum extends Reducer<Text, IntWritable, Text, IntWritable> {
    @Override
    protected void reduce(Text word, Iterable<IntWritable> counts, Context context) throws IOException, InterruptedException {
      int sum = 0;
      for (IntWritable count : counts) {
        sum += count.get();
      }
      context.write(word, new IntWritable(sum));
    }
  }

  public static class MeetAndSum extends Sum {
    @Override
    protected void setup(Context context) throws IOException, InterruptedException {
      meet(context.getConfiguration());
    }
  }

  public static class OnesApart extends Partitioner<Text, IntWritable> {
    @Override
    public int getPartition(Text word, IntWritable count, int partitions) {
      return word.toString().startsWith("1") ? 1 : 0;
    }
  }

  /** Returns once a second task of the same kind has come, so it hangs unless two run at once. */
  public static void meet(Configuration conf) throws IOException, InterruptedException {
    if (conf.get("meeting") != null) {
      File room = new File(conf.get("meeting"), conf.get("mapreduce.job.id") + conf.get("mapreduce.task.ismap"));
      new File(room, conf.get("mapreduce.task.id")).mkdirs();
      while (room.list().length < 2) {
        Thread.sleep(10);
      }
    }
  }

  public static void main(String[] args) throws Exception {
    Configuration conf = new Configuration();
    conf.set("mapreduce.framework.name", "yarn");
    conf.set("mapreduce.local.map.tasks.maximum", "1");
    conf.set("mapreduce.local.reduce.tasks.maximum", "1");
    if (args.length > 2) {
      conf.set("meeting", args[2]);
    }
    Job job = Job.getInstance(conf, "classic");
    job.setJarByClass(ClassicWordCount.class);
    job.setMapperClass(Words.class);
    job.setCombinerClass(Sum.class);
    job.setPartitionerClass(OnesApart.class);
    job.setReducerClass(MeetAndSum.class);
    job.setNumReduceTasks(2);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(IntWritable.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    System.exit(job.waitForCompletion(false) ? 0 : 1);
  }
}
