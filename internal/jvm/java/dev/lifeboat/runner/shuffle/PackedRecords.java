package dev.lifeboat.runner.shuffle;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.hadoop.mapred.JobConf;

/** Holds a few records in the form of {@link Entries}, until RecordGroups takes them. */
final class PackedRecords<K, V> implements WaitingRecords<K, V> {
  final long[] words = new long[Entries.WORDS * MAX_WAITING];
  int count;
  /** Has the bytes of the records that could not be packed straight from their objects, each at {@code serializedAs}. */
  final RecordSerializer<K, V> serialized;
  final int[] serializedAs = new int[MAX_WAITING];

  PackedRecords(JobConf job) throws IOException {
    serialized = new RecordSerializer<>(job);
  }

  @Override
  public int add(K key, V value, int partition) throws IOException {
    int keyLength = serialized.keys.knownLength(key);
    int valueLength = serialized.values.knownLength(value);
    if (keyLength >= Entries.LONG_KEY || valueLength >= Entries.CHAINED) {
      return addSerialized(key, value, partition);
    }
    put(FieldWriter.head(key), FieldWriter.tail(key), FieldWriter.head(value), Entries.tag(keyLength, valueLength, partition));
    return keyLength + valueLength;
  }

  private int addSerialized(K key, V value, int partition) throws IOException {
    int record = serialized.count;
    int size = serialized.add(key, value, partition);
    serializedAs[count] = record;
    ByteBuffer bytes = serialized.bytes.words;
    int at = serialized.keyAt(record);
    int keyLength = serialized.keyLength(record);
    int valueLength = serialized.valueLength(record);
    boolean isLong = keyLength >= Entries.LONG_KEY;
    put(isLong ? Words.hash(bytes, at, keyLength) : Words.firstBytes(bytes.getLong(at), Math.min(keyLength, Long.BYTES)),
        isLong ? 0 : Words.firstBytes(bytes.getLong(at + Long.BYTES), Math.max(0, keyLength - Long.BYTES)),
        Words.firstBytes(bytes.getLong(at + keyLength), Math.min(valueLength, Long.BYTES)),
        Entries.tag(Math.min(keyLength, Entries.LONG_KEY), Math.min(valueLength, Entries.CHAINED), partition));
    return size;
  }

  private void put(long head, long tail, long value, long tag) {
    int at = Entries.WORDS * count++;
    words[at + Entries.TAG] = tag;
    words[at + Entries.HEAD] = head;
    words[at + Entries.TAIL] = tail;
    words[at + Entries.VALUE] = value;
  }

  @Override
  public boolean isFull() {
    return count == MAX_WAITING || serialized.isFull();
  }

  @Override
  public void moveTo(RecordBuffer buffer) {
    ((RecordGroups) buffer).addAll(this);
    count = 0;
    serialized.clear();
  }
}
