package dev.lifeboat.runner.shuffle;

import java.nio.ByteBuffer;

/** A value that came some times in a row for one key, and where the bytes of the two lie. */
final class Run {
  /** Of the key, among the sorted ones. */
  int position;
  /** Of this run and of the key's next one, in the buffer's pages. */
  int address;
  int nextAddress;
  int repeats;

  byte[] keyArray;
  int keyAt;
  int keyLength;
  byte[] valueArray;
  int valueAt;
  int valueLength;

  /** Receives a key and a value that the buffer holds only as words. */
  final ByteBuffer spelt = Words.allocate(3 * Long.BYTES);
}
