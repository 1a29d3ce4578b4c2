package dev.lifeboat.runner.shuffle;

import java.lang.ref.SoftReference;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;

/**
 * Passes large arrays from a finished map on to the next. The collector would otherwise copy each new one
 * into memory that the kernel has yet to clear. It still takes the spares back if a task needs the room.
 */
final class Spares<T> {
  private final Queue<SoftReference<T>> spares = new ConcurrentLinkedQueue<>();

  T takeOr(Supplier<T> fresh) {
    for (SoftReference<T> spare; (spare = spares.poll()) != null; ) {
      T kept = spare.get();
      if (kept != null) {
        return kept;
      }
    }
    return fresh.get();
  }

  void giveBack(T spare) {
    spares.add(new SoftReference<>(spare));
  }
}
