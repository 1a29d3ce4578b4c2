package dev.lifeboat.runner.shuffle;

import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Passes the pages of a finished map's buffer on to the next. The collector would otherwise copy each new
 * page into memory that the kernel has yet to clear. It still takes spare pages back if a task needs the room.
 */
final class Pages {
  static final int BITS = 17;
  static final int BYTES = 1 << BITS;
  private static final Queue<SoftReference<ByteBuffer>> SPARE = new ConcurrentLinkedQueue<>();

  private Pages() {}

  /** Returns a page for {@code size} bytes, and one more word so that a whole word can be read anywhere. It may hold old bytes. */
  static ByteBuffer take(int size) {
    for (SoftReference<ByteBuffer> spare; size <= BYTES && (spare = SPARE.poll()) != null; ) {
      ByteBuffer page = spare.get();
      if (page != null) {
        return page;
      }
    }
    return ByteBuffer.allocate(Math.max(size, BYTES) + Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
  }

  static void giveBack(ByteBuffer page) {
    if (page.capacity() == BYTES + Long.BYTES) {
      SPARE.add(new SoftReference<>(page));
    }
  }
}
