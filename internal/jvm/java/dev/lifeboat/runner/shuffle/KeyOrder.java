package dev.lifeboat.runner.shuffle;

import java.nio.ByteBuffer;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapred.JobConf;

/**
 * The job's order of serialized keys, with a shortcut for the comparators that order by bytes.
 *
 * <p>Such a key is a row of <i>digits</i>, and the first digit that differs decides. A digit is seven of the
 * key's bytes, and then how many of them it has, or 8 if the key goes on. Under any other comparator, all
 * digits are equal and go on.
 */
final class KeyOrder {
  private static final int DIGIT_BYTES = 7;
  /** Keys that are equal up to a digit without this bit are equal. */
  static final int GOES_ON = 8;
  private static final int COUNT_BITS = 4;
  /** Is above every digit, and so far below overflow that digits can be subtracted from it. */
  static final long AFTER_ALL = 1L << DIGIT_BYTES * Byte.SIZE + COUNT_BITS;

  private final RawComparator<?> comparator;
  private final boolean isText;
  /** The size of the length that precedes a key, unless that is Text. */
  private final int header;
  /** How much of a key the comparator looks at, or 0 if that is not known. */
  private final int mostBytes;
  /** Flipping this bit makes a signed number sort as bytes do. */
  private final long sign;

  KeyOrder(JobConf job) {
    comparator = job.getOutputKeyComparator();
    // A subclass may order differently, so only the exact classes count.
    Class<?> type = comparator.getClass();
    int numberBytes = type == IntWritable.Comparator.class ? Integer.BYTES : type == LongWritable.Comparator.class ? Long.BYTES : 0;
    isText = type == Text.Comparator.class;
    header = type == BytesWritable.Comparator.class ? Integer.BYTES : 0;
    mostBytes = isText || header > 0 ? Integer.MAX_VALUE : numberBytes;
    sign = numberBytes > 0 ? Long.MIN_VALUE : 0;
  }

  boolean hasDigits() {
    return mostBytes > 0;
  }

  /** {@code depth} counts from 0, and is at most one past the key's last digit. */
  long digit(ByteBuffer key, int at, int length, int depth) {
    if (!hasDigits()) {
      return GOES_ON;
    }
    int skipped = (isText ? WritableUtils.decodeVIntSize(key.get(at)) : header) + depth * DIGIT_BYTES;
    int left = Math.max(0, Math.min(GOES_ON, Math.min(length, mostBytes) - skipped));
    long word = key.getLong(at + skipped) ^ (depth == 0 ? sign : 0);
    return Words.firstBytes(word, Math.min(left, DIGIT_BYTES)) >>> Byte.SIZE - COUNT_BITS | left;
  }

  int compare(byte[] a, int aAt, int aLength, byte[] b, int bAt, int bLength) {
    return comparator.compare(a, aAt, aLength, b, bAt, bLength);
  }
}
