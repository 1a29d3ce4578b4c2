package dev.lifeboat.runner.shuffle;

import java.io.DataOutputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/** A ByteArrayOutputStream that takes no lock and shows its array. */
final class Bytes extends OutputStream {
  ByteBuffer words = Words.allocate(256);
  byte[] array = words.array();
  int length;

  @Override
  public void write(int b) {
    reserve(1);
    array[length++] = (byte) b;
  }

  @Override
  public void write(byte[] bytes, int from, int count) {
    reserve(count);
    System.arraycopy(bytes, from, array, length, count);
    length += count;
  }

  /** Writes a count that fits one byte, and then that many bytes. */
  void writeWithLength(byte[] bytes, int count) {
    reserve(1 + count);
    array[length] = (byte) count;
    System.arraycopy(bytes, 0, array, length + 1, count);
    length += 1 + count;
  }

  void writeFirstBytes(long word, int count) {
    reserve(count);
    words.putLong(length, word);
    length += count;
  }

  DataOutputStream asDataOutput() {
    return new DataOutputStream(this) {
      @Override
      public void write(int b) {
        Bytes.this.write(b);
      }

      @Override
      public void write(byte[] bytes, int from, int count) {
        Bytes.this.write(bytes, from, count);
      }
    };
  }

  private void reserve(int count) {
    if (count > Words.room(words) - length) {
      grow(count);
    }
  }

  private void grow(int count) {
    words = Words.allocate(Math.max(Math.addExact(length, count), array.length + array.length / 2));
    System.arraycopy(array, 0, words.array(), 0, length);
    array = words.array();
  }
}
