package app;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.concurrent.CountDownLatch;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.*;
import org.apache.hadoop.mapred.jobcontrol.Job;
import org.apache.hadoop.mapred.jobcontrol.JobControl;
import org.apache.hadoop.mapreduce.filecache.DistributedCache;

/**
 * Hard-codes local mode. Two jobs at once, under JobControl, tag each line of "in" with a cache file
 * that both call "tag". A third reads what they wrote. Arguments: MEETING.
 */
@SuppressWarnings("deprecation")
public class OldApiChain {
  public static class Tag extends MapReduceBase implements Mapper<Text, Text, Text, Text> {
    private static CountDownLatch inside;
    private String tag;

    @Override
    public void configure(JobConf conf) {
      try {
        ClassicWordCount.meet(conf);
        inside = new CountDownLatch(conf.getInt("threads", 1));
        tag = conf.get("business.prefix") + Files.readString(Paths.get("tag"));
      } catch (IOException | InterruptedException e) {
        throw new IllegalStateException(e);
      }
    }

    @Override
    public void map(Text key, Text value, OutputCollector<Text, Text> output, Reporter reporter) throws IOException {
      inside.countDown();
      try {
        inside.await();
      } catch (InterruptedException e) {
        throw new IOException(e);
      }
      output.collect(new Text(key + " " + tag), value);
    }
  }

  private static JobConf job(String name, String inputs) {
    JobConf conf = new JobConf(OldApiChain.class);
    conf.setJobName(name);
    conf.set("mapreduce.framework.name", "local");
    conf.setInputFormat(KeyValueTextInputFormat.class);
    conf.setOutputKeyClass(Text.class);
    conf.setOutputValueClass(Text.class);
    FileInputFormat.setInputPaths(conf, inputs);
    FileOutputFormat.setOutputPath(conf, new Path(name));
    return conf;
  }

  public static void main(String[] args) throws Exception {
    JobControl control = new JobControl("tags");
    for (String name : new String[] {"left", "right"}) {
      JobConf conf = job(name, "in");
      conf.set("meeting", args[0]);
      conf.setMapperClass(Tag.class);
      DistributedCache.addCacheFile(new URI(name + ".txt#tag"), conf);
      control.addJob(new Job(conf));
    }
    new Thread(control).start();
    while (!control.allFinished()) {
      Thread.sleep(20);
    }
    control.stop();
    JobConf both = job("both", "left,right");
    both.setCombinerClass(org.apache.hadoop.mapred.lib.IdentityReducer.class);
    System.out.println("records " + JobClient.runJob(both).getCounters().getCounter(Task.Counter.REDUCE_OUTPUT_RECORDS));
  }
}
