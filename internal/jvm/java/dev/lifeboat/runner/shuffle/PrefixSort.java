package dev.lifeboat.runner.shuffle;

import java.util.function.IntBinaryOperator;

/**
 * A stable sort of items by their prefixes, which asks a comparator only when those are equal. Long
 * ranges are dealt into buckets by the first bits in which their prefixes differ, and the rest are merged.
 */
final class PrefixSort {
  private static final int INSERTION_LIMIT = 16;
  private static final int RADIX_LIMIT = 64;
  private static final int RADIX_BITS = 8;
  private static final int BUCKETS = 1 << RADIX_BITS;
  private static final int ITEMS_PER_PROGRESS = 1 << 12;

  private final long[] prefixes;
  private final int[] items;
  private final long[] sparePrefixes;
  private final int[] spareItems;
  private final IntBinaryOperator comparator;
  private final Runnable onProgress;

  PrefixSort(long[] prefixes, int[] items, int[] spareItems, IntBinaryOperator comparator, Runnable onProgress) {
    this.prefixes = prefixes;
    this.items = items;
    this.spareItems = spareItems;
    this.comparator = comparator;
    this.onProgress = onProgress;
    sparePrefixes = new long[prefixes.length];
  }

  void sort(int from, int to) {
    long differing = 0;
    for (int i = from + 1; i < to; i++) {
      differing |= prefixes[i] ^ prefixes[from];
    }
    if (differing == 0 || to - from <= RADIX_LIMIT) {
      mergeSort(from, to);
      return;
    }
    int start = from;
    for (int end : deal(from, to, Math.max(0, Long.SIZE - RADIX_BITS - Long.numberOfLeadingZeros(differing)))) {
      sort(start, end);
      start = end;
    }
  }

  /** Orders a range by the bits of its prefixes from {@code shift} up, and returns where each bucket ends. */
  private int[] deal(int from, int to, int shift) {
    int[] next = new int[BUCKETS];
    for (int i = from; i < to; i++) {
      next[bucket(prefixes[i], shift)]++;
    }
    for (int bucket = 0, start = from; bucket < BUCKETS; bucket++) {
      int count = next[bucket];
      next[bucket] = start;
      start += count;
    }
    System.arraycopy(prefixes, from, sparePrefixes, 0, to - from);
    System.arraycopy(items, from, spareItems, 0, to - from);
    for (int i = 0; i < to - from; i++) {
      int place = next[bucket(sparePrefixes[i], shift)]++;
      prefixes[place] = sparePrefixes[i];
      items[place] = spareItems[i];
    }
    return next;
  }

  /** Prefixes are signed, so the negative ones get the lower buckets. */
  private static int bucket(long prefix, int shift) {
    return (int) ((prefix ^ Long.MIN_VALUE) >>> shift) & BUCKETS - 1;
  }

  private void mergeSort(int from, int to) {
    if (to - from <= INSERTION_LIMIT) {
      insertionSort(from, to);
      return;
    }
    int middle = from + to >>> 1;
    mergeSort(from, middle);
    mergeSort(middle, to);
    if (before(prefixes[middle], items[middle], prefixes[middle - 1], items[middle - 1])) {
      merge(from, middle, to);
    }
    if (to - from >= ITEMS_PER_PROGRESS) {
      onProgress.run();
    }
  }

  private boolean before(long prefix, int item, long otherPrefix, int otherItem) {
    return prefix == otherPrefix ? comparator.applyAsInt(item, otherItem) < 0 : prefix < otherPrefix;
  }

  private void insertionSort(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long prefix = prefixes[i];
      int item = items[i];
      int j = i;
      for (; j > from && before(prefix, item, prefixes[j - 1], items[j - 1]); j--) {
        prefixes[j] = prefixes[j - 1];
        items[j] = items[j - 1];
      }
      prefixes[j] = prefix;
      items[j] = item;
    }
  }

  /** Sets the left half aside. What remains of the right half at the end is already in place. */
  private void merge(int from, int middle, int to) {
    int leftCount = middle - from;
    System.arraycopy(prefixes, from, sparePrefixes, 0, leftCount);
    System.arraycopy(items, from, spareItems, 0, leftCount);
    for (int left = 0, right = middle, out = from; left < leftCount; out++) {
      if (right < to && before(prefixes[right], items[right], sparePrefixes[left], spareItems[left])) {
        prefixes[out] = prefixes[right];
        items[out] = items[right++];
      } else {
        prefixes[out] = sparePrefixes[left];
        items[out] = spareItems[left++];
      }
    }
  }
}
