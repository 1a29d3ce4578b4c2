package dev.lifeboat.runner.shuffle;

import java.io.IOException;

/** The buffer of a job with no combiner. An item is the address of a record: two lengths, a key and a value. */
final class RecordList extends RecordBuffer {
  private static final int KEY_LENGTH = 0;
  private static final int VALUE_LENGTH = 4;
  private static final int HEADER = 8;
  private static final int CACHE_LINE = 64;

  void addAll(RecordSerializer<?, ?> from) {
    for (int i = 0; i < from.count; i++) {
      int at = from.keyAt(i);
      int keyLength = from.keyLength(i);
      int valueLength = from.valueLength(i);
      int record = pages.allocate(HEADER + keyLength + valueLength);
      pages.page(record).putLong(Pages.offset(record), (long) keyLength << Integer.SIZE | valueLength);
      System.arraycopy(from.bytes.array, at, pages.array(record), Pages.offset(record) + HEADER, keyLength + valueLength);
      index.add(record, from.partitions[i], order.digit(from.bytes.words, at, keyLength, 0));
    }
  }

  @Override
  long bytesFor(int items) {
    return (long) items * SortIndex.BYTES_PER_ITEM;
  }

  @Override
  public long digit(int record, int depth) {
    return order.digit(pages.page(record), Pages.offset(record) + HEADER, pages.getInt(record, KEY_LENGTH), depth);
  }

  @Override
  public int compare(int a, int b) {
    return order.compare(pages.array(a), Pages.offset(a) + HEADER, pages.getInt(a, KEY_LENGTH),
        pages.array(b), Pages.offset(b) + HEADER, pages.getInt(b, KEY_LENGTH));
  }

  @Override
  public void prefetch(int from, int to) {
    int reach = (int) Math.min(2 * CACHE_LINE, pages.bytes() / index.count());
    int sum = 0;
    for (int i = from; i < to; i++) {
      int record = index.item(i);
      sum += pages.touch(record, 0) + pages.touch(record, reach / 2) + pages.touch(record, reach);
    }
    prefetched += sum;
  }

  /** Writes a range of the sorted records. */
  void write(int from, int to, BatchWriter writer) throws IOException {
    for (; from < to; from += SortIndex.READ_AHEAD) {
      writeFew(from, Math.min(to, from + SortIndex.READ_AHEAD), writer);
    }
  }

  private void writeFew(int from, int to, BatchWriter writer) throws IOException {
    prefetch(from, to);
    for (int i = from; i < to; i++) {
      int record = index.item(i);
      writer.append(pages.array(record), Pages.offset(record) + HEADER, pages.getInt(record, KEY_LENGTH), pages.getInt(record, VALUE_LENGTH));
    }
  }
}
