package dev.lifeboat.runner.shuffle;

import java.io.IOException;

/** A map's latest records. A buffer takes them several at a time, so that they wait for memory together. */
interface WaitingRecords<K, V> {
  int MAX_WAITING = 64;

  /** Returns the record's serialized size. One that throws leaves nothing. */
  int add(K key, V value, int partition) throws IOException;

  boolean isFull();

  void moveTo(RecordBuffer buffer);
}
