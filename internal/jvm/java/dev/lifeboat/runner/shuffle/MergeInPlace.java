package dev.lifeboat.runner.shuffle;

import com.sun.management.UnixOperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.OperatingSystemMXBean;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.ShuffleConsumerPlugin;

/** Feeds a reducer straight from the maps' files. */
public final class MergeInPlace<K, V> implements ShuffleConsumerPlugin<K, V> {
  /** Each segment in a merge takes a file descriptor. */
  private static final int MAX_WIDTH = 128;
  private static final int SAFE_WIDTH = 8;
  /** A merge holds a block of each segment, and those in an earlier release's checkpoint are this large. */
  private static final int BYTES_PER_SEGMENT = 64 << 10;

  private final TaskShuffle shuffle = TaskShuffle.current();
  private Context<K, V> context;
  private KeyOrder order;
  private BatchWriter writer;

  @Override
  public void init(Context<K, V> given) {
    context = given;
    order = new KeyOrder(context.getJobConf());
  }

  @Override
  public RawKeyValueIterator run() throws IOException {
    int partition = context.getReduceId().getTaskID().getId();
    List<Segment> segments = new ArrayList<>();
    for (Batch batch : shuffle.input) {
      Segment segment = new Segment(batch, partition);
      if (segment.length() > 0) {
        segments.add(segment);
        context.getReduceShuffleBytes().increment(segment.length());
      }
      context.getReporter().progress();
    }
    context.getShuffledMapsCounter().increment(context.getJobConf().getNumMapTasks());
    context.getCopyPhase().complete();

    int width = (int) Math.max(2, Math.min(MAX_WIDTH, shuffle.bufferBytes / BYTES_PER_SEGMENT));
    if (segments.size() > SAFE_WIDTH) {
      width = (int) Math.max(2, Math.min(width, freeDescriptors() / 2));
    }
    while (segments.size() > width) {
      segments = narrow(segments, width);
    }
    return shuffle.closeAtEnd(new Merge(segments, order));
  }

  private static long freeDescriptors() {
    OperatingSystemMXBean system = ManagementFactory.getOperatingSystemMXBean();
    if (!(system instanceof UnixOperatingSystemMXBean)) {
      return Long.MAX_VALUE;
    }
    return ((UnixOperatingSystemMXBean) system).getMaxFileDescriptorCount() - ((UnixOperatingSystemMXBean) system).getOpenFileDescriptorCount();
  }

  /** Merges neighbours, which keeps equal keys in order, and no more of them than it takes. */
  private List<Segment> narrow(List<Segment> segments, int width) throws IOException {
    List<Segment> fewer = new ArrayList<>();
    for (int from = 0, count; from < segments.size(); from += count) {
      int left = segments.size() - from;
      count = Math.max(1, Math.min(Math.min(width, left), fewer.size() + left - width + 1));
      fewer.add(count == 1 ? segments.get(from) : mergeToDisk(segments.subList(from, from + count)));
    }
    return fewer;
  }

  private Segment mergeToDisk(List<Segment> segments) throws IOException {
    if (writer == null) {
      writer = shuffle.closeAtEnd(new BatchWriter(shuffle.file, 1));
    }
    long before = writer.records();
    try (Merge merge = new Merge(segments, order)) {
      while (merge.next()) {
        SegmentReader record = merge.current();
        writer.append(record.block, record.keyAt, record.keyLength, record.valueLength);
        context.getReporter().progress();
      }
    }
    context.getSpilledRecordsCounter().increment(writer.records() - before);
    return new Segment(writer.finishBatch(), 0);
  }

  @Override
  public void close() {}
}
