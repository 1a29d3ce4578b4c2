package dev.lifeboat.runner.shuffle;

/** Holds map output until it is spilled. An empty buffer knows no job, and so can pass from task to task. */
abstract class RecordBuffer implements SortIndex.Keys {
  /** How many sorted items are brought into the cache at once. They lie all over the buffer. */
  static final int READ_AHEAD = 32;

  final Pages pages = new Pages();
  final SortIndex index = new SortIndex();
  KeyOrder order;
  /**
   * Java has no prefetch. But the loads of a short loop wait for memory all at once, and not one by one.
   * Their sum goes here, or the compiler would drop them.
   */
  long prefetched;

  /** Adds the records that wait in {@code from}. */
  abstract void addAll(RecordSerializer<?, ?> from);

  /** Returns what an item of the index takes outside the pages. */
  abstract int bytesPerItem();

  boolean isEmpty() {
    return index.count() == 0;
  }

  long bytesInUse() {
    return pages.bytes() + (long) index.count() * bytesPerItem();
  }

  /** Returns about how much memory the buffer keeps when it is cleared. */
  long bytesKept() {
    return (long) index.capacity() * bytesPerItem() * 2 / 3;
  }

  void clear() {
    pages.clear();
    index.clear();
    order = null;
  }
}
