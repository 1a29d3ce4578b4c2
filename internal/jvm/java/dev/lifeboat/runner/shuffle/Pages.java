package dev.lifeboat.runner.shuffle;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Memory that is taken a page at a time. An address is a page's number followed by an offset into it. */
final class Pages {
  private static final int PAGE_BITS = 17;
  private static final int PAGE_BYTES = 1 << PAGE_BITS;
  /** Half of what an address can reach, which leaves room for the record that fills a buffer. */
  static final long MAX_BYTES = 1 << 30;
  private static final Spares<ByteBuffer> SPARES = new Spares<>();

  private ByteBuffer[] pages = new ByteBuffer[16];
  private byte[][] arrays = new byte[16][];
  private int count;
  private int used = PAGE_BYTES;
  private long bytes;

  long bytes() {
    return bytes;
  }

  /** Something larger than a page gets one of its own size. */
  int allocate(int size) {
    if (size > PAGE_BYTES - used) {
      addPage(size);
    }
    int address = count - 1 << PAGE_BITS | used;
    used += size;
    return address;
  }

  private void addPage(int size) {
    if (count == pages.length) {
      pages = Arrays.copyOf(pages, count * 2);
      arrays = Arrays.copyOf(arrays, count * 2);
    }
    pages[count] = size > PAGE_BYTES ? Words.allocate(size) : SPARES.takeOr(() -> Words.allocate(PAGE_BYTES));
    arrays[count] = pages[count].array();
    bytes += arrays[count++].length;
    used = 0;
  }

  void clear() {
    for (int i = 0; i < count; i++) {
      if (Words.room(pages[i]) == PAGE_BYTES) {
        SPARES.giveBack(pages[i]);
      }
      pages[i] = null;
      arrays[i] = null;
    }
    count = 0;
    used = PAGE_BYTES;
    bytes = 0;
  }

  static int offset(int address) {
    return address & PAGE_BYTES - 1;
  }

  ByteBuffer page(int address) {
    return pages[address >>> PAGE_BITS];
  }

  byte[] array(int address) {
    return arrays[address >>> PAGE_BITS];
  }

  int getInt(int address, int field) {
    return page(address).getInt(offset(address) + field);
  }

  void putInt(int address, int field, int n) {
    page(address).putInt(offset(address) + field, n);
  }

  /** Returns the byte that lies some way past an address, or its page's last, so as to bring it into the cache. */
  int touch(int address, int past) {
    byte[] page = array(address);
    return page[Math.min(page.length - 1, offset(address) + past)];
  }
}
