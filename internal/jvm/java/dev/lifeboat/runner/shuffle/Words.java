package dev.lifeboat.runner.shuffle;

import java.nio.ByteBuffer;

/** Handles short runs of bytes as whole words, which spares a loop whose length the CPU cannot guess. */
final class Words {
  private static final int PADDING = 4 * Long.BYTES;

  private Words() {}

  /** Returns a buffer in which a few words can be read from any of the first {@code room} offsets. */
  static ByteBuffer allocate(int room) {
    return ByteBuffer.allocate(Math.addExact(room, PADDING));
  }

  static int room(ByteBuffer padded) {
    return padded.capacity() - PADDING;
  }

  /** Keeps from none to all eight of a word's bytes, and clears the rest. */
  static long firstBytes(long word, int count) {
    // Java takes a shift by 64 for one by 0.
    return word & ~(-1L >>> 4 * count >>> 4 * count);
  }

  /** Is {@link #firstBytes} for an array with no padding. Its reads overlap, so that a few suit any count. */
  static long read(byte[] bytes, int at, int count) {
    if (count <= 0) {
      return 0;
    } else if (count < Integer.BYTES) {
      return placed(bytes, at, 0) | placed(bytes, at, count >> 1) | placed(bytes, at, count - 1);
    }
    ByteBuffer ints = ByteBuffer.wrap(bytes);
    return (long) ints.getInt(at) << Integer.SIZE | (long) ints.getInt(at + count - Integer.BYTES) << Integer.SIZE >>> Byte.SIZE * (count - Integer.BYTES);
  }

  private static long placed(byte[] bytes, int at, int i) {
    return (long) bytes[at + i] << Long.SIZE - Byte.SIZE >>> Byte.SIZE * i;
  }

  static boolean equal(ByteBuffer a, int aAt, ByteBuffer b, int bAt, int length) {
    for (; length > Long.BYTES; aAt += Long.BYTES, bAt += Long.BYTES, length -= Long.BYTES) {
      if (a.getLong(aAt) != b.getLong(bAt)) {
        return false;
      }
    }
    return firstBytes(a.getLong(aAt) ^ b.getLong(bAt), length) == 0;
  }

  static long hash(ByteBuffer bytes, int at, int length) {
    long hash = length;
    for (; length > Long.BYTES; at += Long.BYTES, length -= Long.BYTES) {
      hash = mix(mix(hash + bytes.getLong(at)));
    }
    return hash + firstBytes(bytes.getLong(at), length);
  }

  /** After two rounds, each bit of the result depends on every bit of the word. */
  static long mix(long word) {
    long product = word * 0x9E3779B97F4A7C15L;
    return product ^ product >>> 32;
  }
}
