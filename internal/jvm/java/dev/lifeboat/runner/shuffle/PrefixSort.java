package dev.lifeboat.runner.shuffle;

import java.util.function.IntBinaryOperator;

/** A stable merge sort of items by their prefixes, which asks a comparator only when those are equal. */
final class PrefixSort {
  private static final int INSERTION_LIMIT = 8;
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
    sparePrefixes = new long[prefixes.length / 2];
  }

  void sort(int from, int to) {
    if (to - from <= INSERTION_LIMIT) {
      insertionSort(from, to);
      return;
    }
    int middle = from + to >>> 1;
    sort(from, middle);
    sort(middle, to);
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
