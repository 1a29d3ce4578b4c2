import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.nio.file.StandardOpenOption;
import java.util.StringTokenizer;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** Words GATE PATH PATH...: counts the words of each path into the next. The last job is gated. */
public class Words extends Configured implements Tool {
  public static class Split extends Mapper<Object, Text, Text, IntWritable> {
    @Override
    protected void setup(Context context) throws IOException, InterruptedException {
      String gate = context.getConfiguration().get("words.gate");
      if (gate == null || System.getenv("CONTAINER_ID") == null) {
        return;
      }
      Files.write(Paths.get(gate + ".reached"), new byte[] {'\n'}, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
      while (!Files.exists(Paths.get(gate))) {
        Thread.sleep(200);
      }
      String order = new String(Files.readAllBytes(Paths.get(gate)), "UTF-8");
      if (order.equals("fail")) {
        throw new IOException("told to fail");
      }
      map(null, new Text(order), context);
    }

    @Override
    protected void map(Object offset, Text line, Context context)
        throws IOException, InterruptedException {
      for (StringTokenizer words = new StringTokenizer(line.toString()); words.hasMoreTokens(); ) {
        context.write(new Text(words.nextToken()), new IntWritable(1));
      }
    }
  }

  @Override
  public int run(String[] args) throws Exception {
    for (int i = 2; i < args.length; i++) {
      Job job = Job.getInstance(getConf(), "words " + (i - 1));
      if (i == args.length - 1) {
        job.getConfiguration().set("words.gate", args[0]);
      }
      job.setJarByClass(Words.class);
      job.setMapperClass(Split.class);
      job.setReducerClass(IntSumReducer.class);
      job.setOutputKeyClass(Text.class);
      job.setOutputValueClass(IntWritable.class);
      FileInputFormat.addInputPath(job, new Path(args[i - 1]));
      FileOutputFormat.setOutputPath(job, new Path(args[i]));
      if (!job.waitForCompletion(true)) {
        return 1;
      }
      long words = job.getCounters().findCounter(TaskCounter.MAP_OUTPUT_RECORDS).getValue();
      System.out.println(job.getJobName() + " saw " + words);
    }
    return 0;
  }

  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new Words(), args));
  }
}
