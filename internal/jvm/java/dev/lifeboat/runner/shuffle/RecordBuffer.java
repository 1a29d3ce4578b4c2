package dev.lifeboat.runner.shuffle;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.util.Progress;

/**
 * Holds map output until it is spilled, in pages that are taken only as they are needed.
 *
 * <p>An entry is a key and a chain of values. Without grouping, each record is an entry. With it, a
 * hash table finds the entry of a key that was seen before, so only distinct keys are stored and
 * sorted, and a value that equals the key's previous one just raises that one's count.
 *
 * <pre>
 * entry = partition keyLength lastValue key firstValue
 * value = next count length bytes
 * </pre>
 *
 * The fields are ints. An address is a page's number followed by an offset into it. No value is at
 * address 0, which therefore ends a chain.
 */
final class RecordBuffer {
  private static final int PAGE_BITS = 17;
  private static final int PAGE_BYTES = 1 << PAGE_BITS;
  /** Half of what an address can reach, which leaves room for the record that fills the buffer. */
  private static final long MAX_BYTES = 1 << 30;

  /** A table with this many slots for each key takes longer to clear than to grow again. */
  private static final long SPARSE = 256;
  private static final int READ_AHEAD = 32;
  private static final int CACHE_LINE = 64;
  /** The size of an entry with a short key, and its first value. */
  private static final int SMALL_ENTRY = 40;

  private static final int PARTITION = 0;
  private static final int KEY_LENGTH = 4;
  private static final int LAST_VALUE = 8;
  private static final int NEXT = 0;
  private static final int COUNT = 4;
  private static final int VALUE_LENGTH = 8;
  private static final int HEADER = 12;
  /** An entry's address with room to grow, and two copies of it and its prefix while sorting. */
  private static final int INDEX_BYTES = 8 + 2 * 12;

  private static final Spares<ByteBuffer> SPARE_PAGES = new Spares<>();
  private static final Spares<long[]> SPARE_TABLES = new Spares<>();

  private final long capacity;
  private final int partitions;
  private final KeyOrder order;
  private ByteBuffer[] pages = new ByteBuffer[16];
  private byte[][] arrays = new byte[16][];
  private int pageCount;
  private int pageUsed;
  private long pageBytes;
  private int[] entries = new int[1024];
  private int entryCount;
  /** A slot is a hash above an address plus one, or 0. Null when not grouping. */
  private long[] table;
  /** After a sort, where each partition's entries start. Until then, how many the partition before it has. */
  private final int[] starts;
  private final int[] hashes = new int[RecordSerializer.MAX_WAITING];
  private final int[] likelyEntries = new int[RecordSerializer.MAX_WAITING];
  /** Keeps the compiler from dropping the loads that fill the cache. */
  private int prefetched;

  RecordBuffer(long capacity, int partitions, KeyOrder order, boolean grouping) {
    this.capacity = Math.min(capacity, MAX_BYTES);
    this.partitions = partitions;
    this.order = order;
    starts = new int[partitions + 1];
    table = grouping ? SPARE_TABLES.takeOr(() -> new long[1024]) : null;
  }

  boolean isEmpty() {
    return entryCount == 0;
  }

  boolean isFull() {
    // While the table doubles, the old and the new one both exist.
    long tableBytes = table == null ? 0 : 3L * table.length * Long.BYTES;
    return pageBytes + (long) entryCount * INDEX_BYTES + Math.min(tableBytes, 48L * entryCount) >= capacity;
  }

  void clear() {
    for (int i = 0; i < pageCount; i++) {
      if (pages[i].capacity() == PAGE_BYTES + Long.BYTES) {
        SPARE_PAGES.giveBack(pages[i]);
      }
      pages[i] = null;
      arrays[i] = null;
    }
    if (table != null && entryCount * SPARSE < table.length) {
      table = new long[1024];
    } else if (table != null) {
      Arrays.fill(table, 0);
    }
    Arrays.fill(starts, 0);
    pageCount = entryCount = 0;
    pageBytes = 0;
  }

  /** Ends the buffer's use. */
  void release() {
    if (table != null && isEmpty()) {
      SPARE_TABLES.giveBack(table);
    }
    table = null;
  }

  /** Adds the records that wait in {@code from}. */
  void addAll(RecordSerializer<?, ?> from) {
    if (table == null) {
      for (int i = 0; i < from.count; i++) {
        addEntry(from.partitions[i], from.bytes, from.keyAt(i), from.keyLength(i), from.valueLength(i));
      }
      return;
    }
    for (int i = 0; i < from.count; i++) {
      hashes[i] = hash(from.partitions[i], from.bytes, from.keyAt(i), from.keyLength(i));
    }
    prefetchEntries(from.count);
    for (int i = 0; i < from.count; i++) {
      group(hashes[i], from.partitions[i], from.bytes, from.keyAt(i), from.keyLength(i), from.valueLength(i));
    }
  }

  /** Java has no prefetch. But the loads of each short loop wait for memory all at once, and not one by one. */
  private void prefetchEntries(int count) {
    if (entryCount == 0) {
      return;
    }
    for (int i = 0; i < count; i++) {
      likelyEntries[i] = Math.max(0, (int) table[hashes[i] & table.length - 1] - 1);
    }
    int sum = 0;
    for (int i = 0; i < count; i++) {
      byte[] page = array(likelyEntries[i]);
      sum += page[offset(likelyEntries[i])] + page[Math.min(page.length - 1, offset(likelyEntries[i]) + SMALL_ENTRY)];
    }
    prefetched += sum;
  }

  private void group(int hash, int partition, Bytes record, int at, int keyLength, int valueLength) {
    int mask = table.length - 1;
    int slot = hash & mask;
    for (long item; (item = table[slot]) != 0; slot = slot + 1 & mask) {
      if ((int) (item >>> 32) == hash) {
        int entry = (int) item - 1;
        ByteBuffer page = page(entry);
        if (page.getLong(offset(entry) + PARTITION) == ((long) keyLength << 32 | partition) && holds(page, offset(entry), record, at, keyLength)) {
          addValue(entry, page.getInt(offset(entry) + LAST_VALUE), record, at + keyLength, valueLength);
          return;
        }
      }
    }
    table[slot] = (long) hash << 32 | addEntry(partition, record, at, keyLength, valueLength) + 1;
    if (entryCount * 2 > table.length) {
      growTable();
    }
  }

  private static int hash(int partition, Bytes key, int at, int length) {
    long hash = partition;
    for (; length > Long.BYTES; at += Long.BYTES, length -= Long.BYTES) {
      hash = mix(hash + key.words.getLong(at));
    }
    return (int) mix(mix(hash + firstBytes(key.words.getLong(at), length)));
  }

  private static long mix(long word) {
    long product = word * 0x9E3779B97F4A7C15L;
    return product ^ product >>> 32;
  }

  /** Keeps up to eight bytes of a word. Whole words spare a loop whose length the CPU cannot guess. */
  private static long firstBytes(long word, int count) {
    return count == 0 ? 0 : word << Long.SIZE - Byte.SIZE * count;
  }

  private void growTable() {
    long[] old = table;
    table = new long[old.length * 2];
    int mask = table.length - 1;
    for (long item : old) {
      if (item != 0) {
        int slot = (int) (item >>> 32) & mask;
        while (table[slot] != 0) {
          slot = slot + 1 & mask;
        }
        table[slot] = item;
      }
    }
  }

  /** Reports whether the bytes after the header at {@code offset} are the given ones. */
  private static boolean holds(ByteBuffer page, int offset, Bytes bytes, int from, int length) {
    int at = offset + HEADER;
    for (; length > Long.BYTES; at += Long.BYTES, from += Long.BYTES, length -= Long.BYTES) {
      if (page.getLong(at) != bytes.words.getLong(from)) {
        return false;
      }
    }
    return firstBytes(page.getLong(at) ^ bytes.words.getLong(from), length) == 0;
  }

  private int addEntry(int partition, Bytes record, int at, int keyLength, int valueLength) {
    int entry = allocate(HEADER + keyLength + Integer.BYTES);
    int value = newValue(record, at + keyLength, valueLength);
    put(entry, PARTITION, partition);
    put(entry, KEY_LENGTH, keyLength);
    put(entry, LAST_VALUE, value);
    System.arraycopy(record.array, at, array(entry), offset(entry) + HEADER, keyLength);
    put(entry, HEADER + keyLength, value);
    if (entryCount == entries.length) {
      entries = Arrays.copyOf(entries, entryCount * 2);
    }
    entries[entryCount++] = entry;
    starts[partition + 1]++;
    return entry;
  }

  private void addValue(int entry, int last, Bytes record, int from, int length) {
    ByteBuffer page = page(last);
    int count = page.getInt(offset(last) + COUNT);
    if (page.getInt(offset(last) + VALUE_LENGTH) == length && count < Integer.MAX_VALUE && holds(page, offset(last), record, from, length)) {
      page.putInt(offset(last) + COUNT, count + 1);
    } else {
      int value = newValue(record, from, length);
      put(last, NEXT, value);
      put(entry, LAST_VALUE, value);
    }
  }

  private int newValue(Bytes record, int from, int length) {
    int value = allocate(HEADER + length);
    put(value, NEXT, 0);
    put(value, COUNT, 1);
    put(value, VALUE_LENGTH, length);
    System.arraycopy(record.array, from, array(value), offset(value) + HEADER, length);
    return value;
  }

  /** Something larger than a page gets one of its own size. */
  private int allocate(int size) {
    if (pageCount == 0 || size > PAGE_BYTES - pageUsed) {
      if (pageCount == pages.length) {
        pages = Arrays.copyOf(pages, pageCount * 2);
        arrays = Arrays.copyOf(arrays, pageCount * 2);
      }
      pages[pageCount] = size > PAGE_BYTES ? newPage(size) : SPARE_PAGES.takeOr(() -> newPage(PAGE_BYTES));
      arrays[pageCount] = pages[pageCount].array();
      pageBytes += pages[pageCount++].capacity();
      pageUsed = 0;
    }
    int address = pageCount - 1 << PAGE_BITS | pageUsed;
    pageUsed += size;
    return address;
  }

  /** A page ends in a spare word, for {@link #holds}. */
  private static ByteBuffer newPage(int size) {
    return ByteBuffer.allocate(size + Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static int offset(int address) {
    return address & PAGE_BYTES - 1;
  }

  private ByteBuffer page(int address) {
    return pages[address >>> PAGE_BITS];
  }

  private byte[] array(int address) {
    return arrays[address >>> PAGE_BITS];
  }

  private int get(int address, int field) {
    return page(address).getInt(offset(address) + field);
  }

  private void put(int address, int field, int n) {
    page(address).putInt(offset(address) + field, n);
  }

  /** Orders the entries by partition and then by key. Equal keys keep their order. */
  void sort(Runnable onProgress) {
    for (int p = 0; p < partitions; p++) {
      starts[p + 1] += starts[p];
    }
    int[] next = starts.clone();
    int[] byPartition = new int[entryCount];
    long[] prefixes = new long[entryCount];
    for (int i = 0; i < entryCount; i++) {
      int entry = entries[i];
      int to = next[get(entry, PARTITION)]++;
      byPartition[to] = entry;
      prefixes[to] = order.prefix(array(entry), offset(entry) + HEADER, get(entry, KEY_LENGTH));
    }
    System.arraycopy(byPartition, 0, entries, 0, entryCount);
    PrefixSort sort = new PrefixSort(prefixes, entries, byPartition, this::compareKeys, onProgress);
    for (int p = 0; p < partitions; p++) {
      sort.sort(starts[p], starts[p + 1]);
    }
  }

  private int compareKeys(int a, int b) {
    return order.compare(array(a), offset(a) + HEADER, get(a, KEY_LENGTH), array(b), offset(b) + HEADER, get(b, KEY_LENGTH));
  }

  /** Returns a partition's records once they are sorted, or null if it has none. */
  Records records(int partition) {
    return starts[partition] == starts[partition + 1] ? null : new Records(starts[partition], starts[partition + 1]);
  }

  /** Walks entries, giving each value as often as it was added. */
  final class Records implements RawKeyValueIterator {
    /** Where the current record lies, until the next call. */
    byte[] keyArray;
    int keyAt;
    int keyLength;
    byte[] valueArray;
    int valueAt;
    int valueLength;

    private final DataInputBuffer keyBytes = new DataInputBuffer();
    private final DataInputBuffer valueBytes = new DataInputBuffer();
    private final int end;
    private int next;
    private int value;
    private int repeats;

    private Records(int start, int end) {
      next = start;
      this.end = end;
    }

    @Override
    public boolean next() {
      if (repeats > 0) {
        repeats--;
        return true;
      }
      value = value == 0 ? 0 : get(value, NEXT);
      if (value == 0) {
        if (next == end) {
          return false;
        }
        if (next % READ_AHEAD == 0) {
          prefetch(next, Math.min(end, next + READ_AHEAD));
        }
        int entry = entries[next++];
        findKey(entry);
        value = get(entry, HEADER + keyLength);
      }
      findValue();
      repeats = get(value, COUNT) - 1;
      return true;
    }

    private void findKey(int entry) {
      keyArray = array(entry);
      keyAt = offset(entry) + HEADER;
      keyLength = get(entry, KEY_LENGTH);
    }

    private void findValue() {
      valueArray = array(value);
      valueAt = offset(value) + HEADER;
      valueLength = get(value, VALUE_LENGTH);
    }

    /** Sorted entries lie all over the buffer, and each would otherwise wait for memory alone. */
    private void prefetch(int from, int to) {
      int reach = (int) Math.min(2 * CACHE_LINE, pageBytes / entryCount);
      int sum = 0;
      for (int i = from; i < to; i++) {
        byte[] page = array(entries[i]);
        int at = offset(entries[i]);
        sum += page[at] + page[Math.min(page.length - 1, at + reach / 2)] + page[Math.min(page.length - 1, at + reach)];
      }
      prefetched += sum;
    }

    /** With the next two, this is the position that {@link #moveTo} takes. It is the same within an entry. */
    int index() {
      return next;
    }

    int valueAddress() {
      return value;
    }

    int repeats() {
      return repeats;
    }

    void moveTo(int index, int valueAddress, int repeatsLeft) {
      next = index;
      value = valueAddress;
      repeats = repeatsLeft;
      findKey(entries[index - 1]);
      findValue();
    }

    @Override
    public DataInputBuffer getKey() {
      keyBytes.reset(keyArray, keyAt, keyLength);
      return keyBytes;
    }

    @Override
    public DataInputBuffer getValue() {
      valueBytes.reset(valueArray, valueAt, valueLength);
      return valueBytes;
    }

    @Override
    public Progress getProgress() {
      return null;
    }

    @Override
    public void close() {}
  }
}
