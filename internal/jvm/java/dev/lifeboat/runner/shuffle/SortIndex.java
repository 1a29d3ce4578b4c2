package dev.lifeboat.runner.shuffle;

import java.util.Arrays;

/**
 * Sorts items by partition and then by key, and keeps equal ones in order. It deals them into buckets by
 * the {@link KeyOrder} digits of their keys, and asks the comparator only about what those leave open.
 */
final class SortIndex {
  /** Each item's three fields, with room to grow, and a copy of two of them while sorting. */
  static final int BYTES_PER_ITEM = 16 * 3 / 2 + 12;
  /** How many sorted items are brought into the cache at once. They lie all over the buffer. */
  static final int READ_AHEAD = 32;

  private static final int INSERTION_LIMIT = 16;
  private static final int MAX_RADIX_BITS = 11;
  /** Keys that share this many digits are often equal, which the comparator finds out sooner. */
  private static final int MAX_DEPTH = 16;
  private static final int ITEMS_PER_PROGRESS = 1 << 12;

  /** The keys of the items. */
  interface Keys {
    long digit(int item, int depth);

    int compare(int item, int other);

    /** Brings the items at some positions into the cache. */
    void prefetch(int from, int to);
  }

  private int count;
  private int[] items = new int[1024];
  private int[] partitions = new int[items.length];
  private long[] digits = new long[items.length];
  private int[] spareItems = {};
  private long[] spareDigits = {};
  /** After a sort, where each partition's items start. */
  private int[] starts;

  /** {@code digit} is the first of the item's key. */
  void add(int item, int partition, long digit) {
    if (count == items.length) {
      items = Arrays.copyOf(items, count + count / 2);
      partitions = Arrays.copyOf(partitions, items.length);
      digits = Arrays.copyOf(digits, items.length);
    }
    items[count] = item;
    partitions[count] = partition;
    digits[count++] = digit;
  }

  int count() {
    return count;
  }

  int capacity() {
    return items.length;
  }

  void clear() {
    count = 0;
  }

  int item(int position) {
    return items[position];
  }

  void replaceItem(int position, int item) {
    items[position] = item;
  }

  int start(int partition) {
    return starts[partition];
  }

  void sort(int partitionCount, KeyOrder order, Keys keys, Runnable onProgress) {
    if (spareItems.length < count) {
      spareItems = new int[Math.min(items.length, count + count / 8)];
      spareDigits = new long[spareItems.length];
    }
    dealByPartition(partitionCount);
    for (int p = 0; p < partitionCount; p++) {
      if (order.hasDigits()) {
        sortByDigits(starts[p], starts[p + 1], 0, keys, onProgress);
      } else {
        mergeSort(starts[p], starts[p + 1], keys, onProgress);
      }
    }
  }

  private void dealByPartition(int partitionCount) {
    starts = new int[partitionCount + 1];
    for (int i = 0; i < count; i++) {
      starts[partitions[i] + 1]++;
    }
    for (int p = 0; p < partitionCount; p++) {
      starts[p + 1] += starts[p];
    }
    int[] next = starts.clone();
    setAside(0, count);
    for (int i = 0; i < count; i++) {
      takeBack(i, next[partitions[i]]++);
    }
  }

  private void setAside(int from, int to) {
    System.arraycopy(digits, from, spareDigits, 0, to - from);
    System.arraycopy(items, from, spareItems, 0, to - from);
  }

  private void takeBack(int spare, int to) {
    digits[to] = spareDigits[spare];
    items[to] = spareItems[spare];
  }

  private void sortByDigits(int from, int to, int depth, Keys keys, Runnable onProgress) {
    if (to - from > INSERTION_LIMIT) {
      dealByDigit(from, to);
    }
    insertByDigit(from, to);
    // The first round of ties brings their keys into the cache for the later ones.
    for (int end, fetched = depth == 0 ? from : to; from < to; from = end) {
      end = endOfEqualDigits(from, to);
      if (end - from < 2 || (digits[from] & KeyOrder.GOES_ON) == 0) {
        continue;
      } else if (depth == MAX_DEPTH) {
        mergeSort(from, end, keys, onProgress);
        continue;
      }
      if (fetched <= from) {
        fetched = Math.min(to, from + READ_AHEAD);
        keys.prefetch(from, fetched);
      }
      for (int i = from; i < end; i++) {
        digits[i] = keys.digit(items[i], depth + 1);
      }
      sortByDigits(from, end, depth + 1, keys, onProgress);
    }
  }

  private int endOfEqualDigits(int from, int to) {
    int end = from + 1;
    while (end < to && digits[end] == digits[from]) {
      end++;
    }
    return end;
  }

  /** Deals by the first bits that differ, and again, until each item is within a few places of its own. */
  private void dealByDigit(int from, int to) {
    long differing = 0;
    for (int i = from + 1; i < to; i++) {
      differing |= digits[i] ^ digits[from];
    }
    if (differing == 0) {
      return;
    }
    int bits = Math.min(MAX_RADIX_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(to - from));
    int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(differing) - bits);
    int[] next = new int[1 << bits];
    for (int i = from; i < to; i++) {
      next[(int) (digits[i] >>> shift) & next.length - 1]++;
    }
    for (int bucket = 0, start = from; bucket < next.length; bucket++) {
      int size = next[bucket];
      next[bucket] = start;
      start += size;
    }
    setAside(from, to);
    for (int i = 0; i < to - from; i++) {
      takeBack(i, next[(int) (spareDigits[i] >>> shift) & next.length - 1]++);
    }
    for (int end : next) {
      if (end - from > INSERTION_LIMIT) {
        dealByDigit(from, end);
      }
      from = end;
    }
  }

  private void insertByDigit(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long digit = digits[i];
      int item = items[i];
      int j = i;
      for (; j > from && digit < digits[j - 1]; j--) {
        digits[j] = digits[j - 1];
        items[j] = items[j - 1];
      }
      digits[j] = digit;
      items[j] = item;
    }
  }

  private void mergeSort(int from, int to, Keys keys, Runnable onProgress) {
    if (to - from < 2) {
      return;
    }
    int middle = from + to >>> 1;
    mergeSort(from, middle, keys, onProgress);
    mergeSort(middle, to, keys, onProgress);
    if (to - from < INSERTION_LIMIT || keys.compare(items[middle], items[middle - 1]) < 0) {
      merge(from, middle, to, keys);
    }
    if (to - from >= ITEMS_PER_PROGRESS) {
      onProgress.run();
    }
  }

  /** Sets the left half aside. What remains of the right half at the end is already in place. */
  private void merge(int from, int middle, int to, Keys keys) {
    System.arraycopy(items, from, spareItems, 0, middle - from);
    for (int left = 0, right = middle, out = from; left < middle - from; out++) {
      items[out] = right < to && keys.compare(items[right], spareItems[left]) < 0 ? items[right++] : spareItems[left++];
    }
  }
}
