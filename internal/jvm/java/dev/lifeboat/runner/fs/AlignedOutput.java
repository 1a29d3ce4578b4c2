package dev.lifeboat.runner.fs;

import java.io.IOException;
import java.io.OutputStream;

/**
 * Buffers a stream, and passes on only whole buffers until it is flushed. Linux caches writes that are
 * large and aligned in large pieces, at half the cost.
 */
public class AlignedOutput extends OutputStream {
  private final OutputStream out;
  private final byte[] buffer;
  private int used;

  /** {@code size} should be a power of two. */
  public AlignedOutput(OutputStream out, int size) {
    this.out = out;
    buffer = new byte[size];
  }

  @Override
  public synchronized void write(int b) throws IOException {
    if (used == buffer.length) {
      drain();
    }
    buffer[used++] = (byte) b;
  }

  @Override
  public synchronized void write(byte[] bytes, int from, int length) throws IOException {
    for (int room; length > (room = buffer.length - used); from += room, length -= room) {
      System.arraycopy(bytes, from, buffer, used, room);
      used += room;
      drain();
    }
    System.arraycopy(bytes, from, buffer, used, length);
    used += length;
  }

  private void drain() throws IOException {
    if (used > 0) {
      out.write(buffer, 0, used);
      used = 0;
    }
  }

  @Override
  public synchronized void flush() throws IOException {
    drain();
    out.flush();
  }

  @Override
  public synchronized void close() throws IOException {
    try {
      drain();
    } finally {
      out.close();
    }
  }
}
