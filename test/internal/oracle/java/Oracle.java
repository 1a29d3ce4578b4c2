import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.File;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;
import org.apache.log4j.ConsoleAppender;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.PatternLayout;

/**
 * Runs one Hadoop Tool after another until its standard input ends, and then deletes the folder
 * named by its argument. A request is a count and that many strings: the class, then its arguments.
 * A reply is the exit code and the log. Numbers take four bytes; a string is its length and UTF-8.
 */
public final class Oracle {
  public static void main(String[] args) throws Exception {
    DataInputStream requests = new DataInputStream(System.in);
    DataOutputStream replies = new DataOutputStream(new BufferedOutputStream(System.out));
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    System.setErr(new PrintStream(log, true, StandardCharsets.UTF_8));
    System.setOut(System.err);
    Logger.getRootLogger().addAppender(new ConsoleAppender(new PatternLayout("%p %c{1}: %m%n")));
    Logger.getRootLogger().setLevel(Level.WARN);
    Logger.getLogger("org.apache.hadoop.mapreduce.Job").setLevel(Level.INFO);
    // A later resource wins, so Hadoop's own must be in place first.
    Class.forName(JobConf.class.getName());
    Configuration.addDefaultResource("oracle-site.xml");

    try {
      while (true) {
        String[] words = new String[requests.readInt()];
        for (int i = 0; i < words.length; i++) {
          words[i] = new String(requests.readNBytes(requests.readInt()), StandardCharsets.UTF_8);
        }
        log.reset();
        replies.writeInt(run(words[0], Arrays.copyOfRange(words, 1, words.length)));
        byte[] text = log.toByteArray();
        replies.writeInt(text.length);
        replies.write(text);
        replies.flush();
      }
    } catch (EOFException done) {
      FileUtil.fullyDelete(new File(args[0]));
      Runtime.getRuntime().halt(0);
    }
  }

  private static int run(String tool, String[] args) throws Exception {
    try {
      Constructor<?> constructor = Class.forName(tool).getDeclaredConstructor();
      constructor.setAccessible(true);
      return ToolRunner.run(new Configuration(), (Tool) constructor.newInstance(), args);
    } catch (Exception | LinkageError e) {
      e.printStackTrace();
      return 1;
    } finally {
      // A job reports its end before it has removed its links from the working folder.
      for (Thread thread : Thread.getAllStackTraces().keySet()) {
        if (thread.getClass().getName().endsWith("LocalJobRunner$Job")) {
          thread.join();
        }
      }
      // A cached file system would keep this job's block size.
      FileSystem.closeAll();
    }
  }
}
