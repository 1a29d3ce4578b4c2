package dev.lifeboat.runner.shuffle;

/** Holds map output until it is spilled. An empty buffer knows no job, and so can pass from task to task. */
abstract class RecordBuffer implements SortIndex.Keys {
  final Pages pages = new Pages();
  final SortIndex index = new SortIndex();
  KeyOrder order;
  /** The number of partitions if records come without theirs, from a {@link DeferredPartitioner}. Otherwise 0. */
  int deferredPartitions;
  /**
   * Java has no prefetch. But the loads of a short loop wait for memory all at once, and not one by one.
   * Their sum goes here, or the compiler would drop them.
   */
  long prefetched;

  /** Returns what that many items take outside the pages. */
  abstract long bytesFor(int items);

  boolean isEmpty() {
    return index.count() == 0;
  }

  long bytesInUse() {
    return pages.bytes() + bytesFor(index.count());
  }

  /** Returns about how much memory the buffer keeps when it is cleared. */
  long bytesKept() {
    return bytesFor(index.capacity() * 2 / 3);
  }

  void clear() {
    pages.clear();
    index.clear();
    order = null;
  }
}
