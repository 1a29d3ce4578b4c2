package dev.lifeboat.runner;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.Task;

/**
 * Has a task of the old API leave out some of its records or groups. Hadoop's classes for ranges are
 * private to their package, so they are read and written in their serialized form.
 */
final class Skipping implements Closeable {
  private final TaskOrder order;
  private final DataOutputBuffer range = new DataOutputBuffer();
  /** A probe keeps its place in a file, which outlives a JVM that the record crashes. */
  private final RandomAccessFile place;

  Skipping(TaskOrder order) throws IOException {
    this.order = order;
    place = isProbe() ? new RandomAccessFile(order.probeFile, "rw") : null;
  }

  boolean isProbe() {
    return order.probeFile != null;
  }

  void applyTo(Task task) throws IOException {
    if (order.skip == null) {
      return;
    }
    long skipped = 0;
    for (long[] span : order.skip) {
      skipped += span[1] - span[0];
    }
    DataOutputBuffer out = new DataOutputBuffer();
    out.writeLong(skipped);
    out.writeInt(order.skip.length);
    for (long[] span : order.skip) {
      out.writeLong(span[0]);
      out.writeLong(span[1] - span[0]);
    }
    DataInputBuffer in = new DataInputBuffer();
    in.reset(out.getData(), out.getLength());
    Writable ranges = task.getSkipRanges();
    ranges.readFields(in);
    task.setSkipping(true);
  }

  /** Notes the end of the range, as a start and a length, that the task is about to work on. */
  void reached(Object next) throws IOException {
    if (isProbe()) {
      range.reset();
      ((Writable) next).write(range);
      ByteBuffer numbers = ByteBuffer.wrap(range.getData());
      place.seek(0);
      place.write(numbers.putLong(0, numbers.getLong(0) + numbers.getLong(Long.BYTES)).array(), 0, Long.BYTES);
    }
  }

  @Override
  public void close() throws IOException {
    if (isProbe()) {
      place.close();
    }
  }
}
