package app;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.reflect.ReflectDatumReader;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormatCounter;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.security.UserGroupInformation;

/** Mappers, and a few other parts, that each do one thing which local mode gets wrong. */
public class Mappers {
  /** Splits each line at its first space. */
  public static class Pairs extends Mapper<LongWritable, Text, Text, Text> {
    @Override
    protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
      String[] pair = line.toString().split(" ", 2);
      write(context, pair[0], pair.length > 1 ? pair[1] : "");
    }

    void write(Context context, Object key, Object value) throws IOException, InterruptedException {
      context.write(new Text(String.valueOf(key)), new Text(String.valueOf(value)));
    }

    static String fileOf(Context context) {
      return ((FileSplit) context.getInputSplit()).getPath().getName();
    }
  }

  public static class TellsProgress extends Pairs {
    @Override
    protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
      write(context, offset, context.getProgress());
    }
  }

  /** Ends each part with the task's progress, by when all of a map's phases are over. */
  public static class EndsWithProgress extends TextOutputFormat<Text, Text> {
    @Override
    public RecordWriter<Text, Text> getRecordWriter(TaskAttemptContext task) throws IOException {
      return new LineRecordWriter<Text, Text>(FileSystem.get(task.getConfiguration()).create(getDefaultWorkFile(task, ""))) {
        @Override
        public void close(TaskAttemptContext context) throws IOException {
          write(new Text("at the end"), new Text(String.valueOf(context.getProgress())));
          super.close(context);
        }
      };
    }
  }

  /** Adds each line to a local file, and tells what a reader sees once that is flushed. */
  public static class Flushes extends Pairs {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      File file = new File("flushed").getAbsoluteFile();
      try (FSDataOutputStream out = FileSystem.getLocal(context.getConfiguration()).create(new Path(file.toURI()))) {
        while (context.nextKeyValue()) {
          out.write(context.getCurrentValue().copyBytes());
          out.hflush();
          write(context, out.getPos(), file.length());
        }
      }
    }
  }

  public static class CountsInStaticMap extends Pairs {
    private static final Map<String, Integer> COUNTS = new TreeMap<>();

    @Override
    protected void map(LongWritable offset, Text line, Context context) {
      COUNTS.merge(line.toString(), 1, Integer::sum);
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      for (Map.Entry<String, Integer> count : COUNTS.entrySet()) {
        write(context, count.getKey(), count.getValue());
      }
    }
  }

  public static class NamesFileInStaticField extends Pairs {
    private static String file;

    @Override
    protected void setup(Context context) throws IOException, InterruptedException {
      file = fileOf(context);
      ClassicWordCount.meet(context.getConfiguration());
    }

    @Override
    protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
      // The default charset must not be ASCII.
      write(context, file, new String(line.copyBytes()));
    }
  }

  /** Has 20 MB of static data, and gets into every registry that could keep it alive. */
  public static class HoldsATable extends Pairs {
    enum Seen { ROWS }

    public static class Key extends Text {}

    private static final byte[] TABLE = new byte[20 << 20];
    private static final ThreadLocal<Object> OWN = ThreadLocal.withInitial(Key::new);

    static {
      WritableComparator.define(Key.class, new Text.Comparator());
    }

    @Override
    protected void setup(Context context) throws IOException {
      if (context.getConfiguration().getBoolean("thread.local", false)) {
        OWN.get();
      }
      context.getCounter(Seen.ROWS).increment(1 + TABLE[0]);
      try {
        DriverManager.getDriver("jdbc:bundled:");
      } catch (SQLException e) {
        throw new IOException(e);
      }
    }
  }

  /** Writes its records and then fails, unless this is a later try. */
  public static class FailsOnce extends Pairs {
    @Override
    protected void cleanup(Context context) throws InterruptedException {
      if (context.getTaskAttemptID().getId() == 0) {
        Thread.sleep(600);
        throw new IllegalStateException("first try");
      }
    }
  }

  public static class FailsOnBad extends Pairs {
    @Override
    protected void setup(Context context) {
      if (fileOf(context).contains("bad")) {
        throw new RuntimeException("wrapper", new NumberFormatException("not a number"));
      }
    }
  }

  /** Ignores interrupts, on as many tries as "hangs" says. */
  public static class Hangs extends Pairs {
    @Override
    protected void setup(Context context) {
      System.out.println("task started");
      while (context.getTaskAttemptID().getId() < context.getConfiguration().getInt("hangs", 99)) {
        try {
          Thread.sleep(100);
        } catch (InterruptedException e) {
          continue;
        }
      }
    }
  }

  /** Reads its input only after "seconds" have passed. */
  public static class Dawdles extends Pairs {
    @Override
    protected void setup(Context context) throws InterruptedException {
      for (int i = 0; i < 10 * context.getConfiguration().getInt("seconds", 1); i++) {
        Thread.sleep(100);
        context.progress();
      }
    }
  }

  public static class Exits extends Pairs {
    @Override
    protected void setup(Context context) {
      System.exit(0);
    }
  }

  public static class ExhaustsHeap extends Pairs {
    @Override
    protected void setup(Context context) {
      context.setStatus("" + new long[1 << 28].length);
    }
  }

  /** Does what is harmless only in a process of its own. */
  public static class Untidy extends Pairs {
    @Override
    protected void setup(Context context) throws IOException, InterruptedException {
      Executors.newSingleThreadExecutor().submit(() -> {});
      ClassicWordCount.meet(context.getConfiguration());
    }

    @Override
    protected void cleanup(Context context) throws IOException {
      FileSystem.get(context.getConfiguration()).close();
    }
  }

  /** Each line names something to look up: a file, a Hadoop path, a property and so on. */
  public static class LooksUp extends Pairs {
    @Override
    protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
      String[] what = line.toString().split(" ");
      write(context, line, lookUp(what[0], what.length > 1 ? what[1] : "", context));
    }

    private static Object lookUp(String kind, String name, Context context) throws IOException {
      switch (kind) {
        case "file":
          return Files.readString(Paths.get(name));
        case "path":
          FileSystem local = FileSystem.getLocal(context.getConfiguration());
          return new String(local.open(local.makeQualified(new Path(name))).readAllBytes());
        case "resource":
          return new String(Mappers.class.getResourceAsStream("/" + name).readAllBytes());
        case "conf":
          return context.getConfiguration().get(name);
        case "system":
          return System.getProperty(name);
        case "variable":
          return System.getenv(name);
        case "zone":
          return TimeZone.getDefault().getID();
        case "opened":
          return String.class.getModule().isOpen(name, Mappers.class.getModule());
        case "native":
          System.loadLibrary(name);
          return "loaded";
        case "jar-of":
          try {
            return Paths.get(Class.forName(name).getProtectionDomain().getCodeSource().getLocation().toURI()).getFileName();
          } catch (ClassNotFoundException | URISyntaxException e) {
            throw new IOException(e);
          }
        case "user":
          return UserGroupInformation.getCurrentUser().getShortUserName();
        case "records":
          return context.getCounter(TaskCounter.MAP_INPUT_RECORDS).getValue();
        case "bytes":
          return context.getCounter(FileInputFormatCounter.BYTES_READ).getValue();
        case "input":
          return ((FileSplit) context.getInputSplit()).getPath();
        default:
          throw new IOException("unknown: " + kind);
      }
    }
  }

  public static class LooksUpLater extends LooksUp {
    @Override
    protected void setup(Context context) throws InterruptedException {
      new Dawdles().setup(context);
    }
  }

  /** Says what it finds in its JVM, and then changes all of it. Its key is the JVM's process id. */
  public static class Meddles extends Pairs {
    public static class Row {
      public String name;
    }

    @Override
    protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
      // Avro caches classes by name, for as long as it is loaded itself.
      Row row = new ReflectDatumReader<>(Row.class).read(null, DecoderFactory.get().binaryDecoder(new byte[] {2, 'r'}, null));
      boolean isNew = new File("records.tmp").createNewFile() && System.getProperty("meddled") == null
          && !TimeZone.getDefault().getID().equals("Pacific/Chatham") && !Locale.getDefault().equals(Locale.KOREA);
      write(context, ProcessHandle.current().pid(), row.name + " " + isNew);
      System.setProperty("meddled", "yes");
      TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Chatham"));
      Locale.setDefault(Locale.KOREA);
    }
  }

  /** Leaves behind what its line names. Its key is the JVM's process id. */
  public static class Leaves extends Pairs {
    @Override
    protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
      switch (line.toString().trim()) {
        case "thread":
          Executors.newSingleThreadExecutor().submit(() -> {});
          break;
        case "process":
          new ProcessBuilder("sh", "-c", "sleep 600; : " + new File("").getAbsolutePath()).start();
          break;
        case "native":
          org.xerial.snappy.Snappy.compress("x");
          break;
        case "hook":
          Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("the hook ran")));
          break;
        default:
      }
      write(context, ProcessHandle.current().pid(), line.toString().trim());
    }
  }

  /** Fails in any JVM in which it has run before, though it leaves no sign that Lifeboat looks for. */
  public static class RunsOncePerJvm extends Pairs {
    @Override
    protected void setup(Context context) {
      if (java.security.Security.getProperty("ran") != null) {
        throw new IllegalStateException("not again");
      }
      java.security.Security.setProperty("ran", "yes");
    }
  }

  /** Writes its records, and then ends its JVM in another way on each of three tries. */
  public static class DiesThrice extends Pairs {
    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      switch (context.getTaskAttemptID().getId()) {
        case 0:
          System.exit(3);
          break;
        case 1:
          Runtime.getRuntime().halt(0);
          break;
        case 2:
          new ProcessBuilder("sh", "-c", "kill -9 " + ProcessHandle.current().pid()).start();
          Thread.sleep(Long.MAX_VALUE);
          break;
        default:
      }
    }
  }

  public static class Holds200Megabytes extends Pairs {
    private final byte[] table = new byte[200 << 20];
  }

  /** On the input file "last", says so and waits for as long as the file "gate" names exists. */
  public static class WaitsAtGate extends Pairs {
    @Override
    protected void setup(Context context) throws InterruptedException {
      if (fileOf(context).equals("last")) {
        System.out.println("at the gate");
        while (new File(context.getConfiguration().get("gate")).exists()) {
          Thread.sleep(20);
          context.progress();
        }
      }
    }
  }

  /** Fails in the second reduce, for as long as the file "gate" names exists. */
  public static class FailsAtGate extends Reducer<Text, Text, Text, Text> {
    @Override
    protected void setup(Context context) throws IOException {
      if (context.getTaskAttemptID().getTaskID().getId() == 1 && new File(context.getConfiguration().get("gate")).exists()) {
        throw new IOException("the gate is shut");
      }
    }
  }

  /** Goes on only when three threads are inside map at once. */
  public static class NeedsThreeThreads extends Pairs {
    private static final CountDownLatch INSIDE = new CountDownLatch(3);

    @Override
    protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
      INSIDE.countDown();
      INSIDE.await();
      super.map(offset, line, context);
    }
  }

  /** Joins a key's values in their order, as a combiner or as a reducer. */
  public static class Join extends Reducer<Text, Text, Text, Text> {
    @Override
    protected void reduce(Text key, Iterable<Text> values, Context context) throws IOException, InterruptedException {
      StringBuilder joined = new StringBuilder();
      values.forEach(joined::append);
      context.write(key, new Text(joined.toString()));
    }
  }

  /** Joins as Join does, on its second pass over the values. */
  public static class JoinAgain extends Join {
    @Override
    protected void reduce(Text key, Iterable<Text> values, Context context) throws IOException, InterruptedException {
      MarkableIterator<Text> twice = new MarkableIterator<>(values.iterator());
      twice.mark();
      twice.forEachRemaining(value -> {});
      twice.reset();
      super.reduce(key, () -> twice, context);
    }
  }

  public static class Backwards extends Text.Comparator {
    @Override
    public int compare(byte[] a, int aAt, int aLength, byte[] b, int bAt, int bLength) {
      return super.compare(b, bAt, bLength, a, aAt, aLength);
    }
  }

  public static class NoCommitter extends TextOutputFormat<Text, Text> {
    @Override
    public OutputCommitter getOutputCommitter(TaskAttemptContext context) throws IOException {
      throw new IOException("no committer today");
    }
  }

  /** Adds to an output folder that exists. */
  public static class Appends extends TextOutputFormat<Text, Text> {
    @Override
    public void checkOutputSpecs(JobContext context) {}
  }
}
