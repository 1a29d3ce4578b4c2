import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.StringTokenizer;
import java.util.stream.IntStream;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.util.LineReader;

/** Does a word count's own work on a file, with a thread for each core and no shuffle. */
public final class MapperAlone {
  private MapperAlone() {}

  public static void main(String[] args) {
    File file = new File(args[0]);
    int threads = Runtime.getRuntime().availableProcessors();
    long share = file.length() / threads;
    // Printing the result keeps the compiler from dropping the work.
    System.out.println(IntStream.range(0, threads).parallel().mapToLong(i -> bytesInWords(file, i * share, share)).sum());
  }

  private static long bytesInWords(File file, long start, long length) {
    try (FileInputStream in = new FileInputStream(file); LineReader lines = new LineReader(in)) {
      in.getChannel().position(start);
      Text line = new Text();
      Text word = new Text();
      long bytes = 0;
      for (long left = length; left > 0; left -= Math.max(1, lines.readLine(line))) {
        for (StringTokenizer words = new StringTokenizer(line.toString()); words.hasMoreTokens(); bytes += word.getLength()) {
          word.set(words.nextToken());
        }
      }
      return bytes;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
