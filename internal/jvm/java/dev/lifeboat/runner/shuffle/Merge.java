package dev.lifeboat.runner.shuffle;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.util.Progress;

/** Merges segments with a tree of losers. Of equal keys, the earlier segment's comes first. */
final class Merge implements RawKeyValueIterator, Closeable {
  private static final int RECORDS_PER_PROGRESS = 1024;

  private final KeyOrder order;
  private final List<SegmentReader> opened = new ArrayList<>();
  /** Null once a segment has ended. */
  private final SegmentReader[] readers;
  /** The first two digits of each segment's current key. */
  private final long[] firsts;
  private final long[] seconds;
  /** Node n holds the loser of its children 2n and 2n+1; segment i is leaf readers.length + i. */
  private final int[] losers;
  private final DataInputBuffer key = new DataInputBuffer();
  private final DataInputBuffer value = new DataInputBuffer();
  private final Progress progress = new Progress();
  private long totalBytes;
  private long records;
  private int winner = -1;

  Merge(List<Segment> segments, KeyOrder order) throws IOException {
    this.order = order;
    readers = new SegmentReader[Math.max(1, segments.size())];
    firsts = new long[readers.length];
    seconds = new long[readers.length];
    losers = new int[readers.length];
    try {
      for (int i = 0; i < segments.size(); i++) {
        readers[i] = new SegmentReader(segments.get(i));
        opened.add(readers[i]);
        totalBytes += segments.get(i).length();
        advance(i);
      }
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  @Override
  public boolean next() throws IOException {
    if (winner < 0) {
      winner = play(1);
    } else if (readers[winner] != null) {
      advance(winner);
      winner = replay(winner);
    }
    if (records++ % RECORDS_PER_PROGRESS == 0) {
      updateProgress();
    }
    return readers[winner] != null;
  }

  /** Returns the reader whose record is the current one. */
  SegmentReader current() {
    return readers[winner];
  }

  /** Returns the new winner after a segment has moved on. Each match is a coin toss, so it decides no branch. */
  private int replay(int best) {
    for (int node = readers.length + best >> 1; node > 0; node >>= 1) {
      int other = losers[node];
      int swap = (best ^ other) & before(other, best);
      losers[node] = other ^ swap;
      best ^= swap;
    }
    return best;
  }

  private int play(int node) {
    if (node >= readers.length) {
      return node - readers.length;
    }
    int left = play(2 * node);
    int right = play(2 * node + 1);
    boolean leftWins = before(left, right) != 0;
    losers[node] = leftWins ? right : left;
    return leftWins ? left : right;
  }

  private void advance(int i) throws IOException {
    SegmentReader reader = readers[i];
    if (reader.next()) {
      firsts[i] = order.digit(reader.words, reader.keyAt, reader.keyLength, 0);
      seconds[i] = order.digit(reader.words, reader.keyAt, reader.keyLength, 1);
    } else {
      readers[i] = null;
      firsts[i] = KeyOrder.AFTER_ALL;
      seconds[i] = 0;
    }
  }

  /** Returns -1 if segment i's record comes before j's, and otherwise 0. */
  private int before(int i, int j) {
    long first = firsts[i] - firsts[j];
    long second = seconds[i] - seconds[j];
    if ((first | second | ~seconds[i] & KeyOrder.GOES_ON) == 0) {
      SegmentReader a = readers[i];
      SegmentReader b = readers[j];
      second = order.compare(a.block, a.keyAt, a.keyLength, b.block, b.keyAt, b.keyLength);
    }
    // As in a long subtraction, each place borrows from the one before it.
    return (int) (first + (second + (i - j >> Integer.SIZE - 1) >> Long.SIZE - 1) >> Long.SIZE - 1);
  }

  private void updateProgress() {
    long remaining = 0;
    for (SegmentReader reader : opened) {
      remaining += reader.remaining();
    }
    progress.set(1 - (float) remaining / Math.max(1, totalBytes));
  }

  @Override
  public DataInputBuffer getKey() {
    SegmentReader reader = current();
    key.reset(reader.block, reader.keyAt, reader.keyLength);
    return key;
  }

  @Override
  public DataInputBuffer getValue() {
    SegmentReader reader = current();
    value.reset(reader.block, reader.keyAt + reader.keyLength, reader.valueLength);
    return value;
  }

  @Override
  public Progress getProgress() {
    return progress;
  }

  @Override
  public void close() throws IOException {
    for (SegmentReader reader : opened) {
      reader.close();
    }
  }
}
