package dev.lifeboat.runner.shuffle;

import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapred.JobConf;

/**
 * The job's order of serialized keys, with a shortcut: a key whose prefix is smaller sorts first, so
 * most comparisons never touch the keys. Under a comparator whose order is unknown, every prefix is 0.
 */
final class KeyOrder {
  private enum Kind { TEXT, BYTES, INT, LONG, UNKNOWN }

  private final RawComparator<?> comparator;
  private final Kind kind;

  KeyOrder(JobConf job) {
    comparator = job.getOutputKeyComparator();
    // A subclass may order differently, so only the exact classes count.
    Class<?> type = comparator.getClass();
    kind = type == Text.Comparator.class ? Kind.TEXT
        : type == BytesWritable.Comparator.class ? Kind.BYTES
        : type == IntWritable.Comparator.class ? Kind.INT
        : type == LongWritable.Comparator.class ? Kind.LONG
        : Kind.UNKNOWN;
  }

  long prefix(byte[] key, int at, int length) {
    switch (kind) {
      case TEXT:
        return firstBytes(key, at + WritableUtils.decodeVIntSize(key[at]), at + length);
      case BYTES:
        return firstBytes(key, at + Integer.BYTES, at + length);
      case INT:
        return WritableComparator.readInt(key, at);
      case LONG:
        return WritableComparator.readLong(key, at);
      default:
        return 0;
    }
  }

  int compare(byte[] a, int aAt, int aLength, byte[] b, int bAt, int bLength) {
    return comparator.compare(a, aAt, aLength, b, bAt, bLength);
  }

  /** Pads with zeros, and flips the sign so that a signed comparison orders unsigned bytes. */
  private static long firstBytes(byte[] bytes, int from, int to) {
    long prefix = 0;
    for (int i = from; i < from + Long.BYTES; i++) {
      prefix = prefix << 8 | (i < to ? bytes[i] & 0xff : 0);
    }
    return prefix ^ Long.MIN_VALUE;
  }
}
