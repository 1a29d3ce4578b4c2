package dev.lifeboat.runner.shuffle;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.NoSuchElementException;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.StatusReporter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.task.TaskInputOutputContextImpl;

/**
 * Feeds a combiner of the new API from a RecordBuffer. A combiner sees every record that the mapper
 * wrote, and for each one Hadoop's own context copies the key, compares it and takes several locks.
 * This one compares only where the buffer's entry changes.
 */
final class CombineContext<K, V> extends TaskInputOutputContextImpl<K, V, K, V> implements ReduceContext<K, V, K, V> {
  private final RawComparator<?> grouping;
  private final FieldReader<K> keys;
  private final FieldReader<V> values;
  private final Values iterator = new Values();
  private final Iterable<V> iterable = () -> iterator;
  /** Stands on the record after the current one. */
  private RecordBuffer.Records ahead;
  private boolean hasMore;
  private boolean groupGoesOn;
  private boolean currentIsUnread;
  private int currentIndex;
  private int currentValue;
  private int currentRepeats;
  private K key;
  private V value;
  private long consumed;

  CombineContext(JobConf job, TaskAttemptID task, StatusReporter reporter, OutputCollector<K, V> output) throws IOException {
    super(job, task, writerTo(output), null, reporter);
    grouping = getCombinerKeyGroupingComparator();
    keys = new FieldReader<>(job, job.getMapOutputKeyClass());
    values = new FieldReader<>(job, job.getMapOutputValueClass());
  }

  private static <K, V> RecordWriter<K, V> writerTo(OutputCollector<K, V> output) {
    return new RecordWriter<K, V>() {
      @Override
      public void write(K key, V value) throws IOException {
        output.collect(key, value);
      }

      @Override
      public void close(TaskAttemptContext context) {}
    };
  }

  /** Starts on the records of one partition. */
  void feed(RecordBuffer.Records records) {
    ahead = records;
    hasMore = records.next();
    groupGoesOn = currentIsUnread = false;
    key = null;
    value = null;
  }

  void countInput() {
    getCounter(TaskCounter.COMBINE_INPUT_RECORDS).increment(consumed);
    consumed = 0;
  }

  @Override
  public boolean nextKey() throws IOException {
    while (groupGoesOn) {
      nextKeyValue();
    }
    iterator.markedValue = 0;
    return nextKeyValue();
  }

  @Override
  public boolean nextKeyValue() throws IOException {
    if (!hasMore) {
      key = null;
      value = null;
      return false;
    }
    currentIsUnread = !groupGoesOn;
    currentIndex = ahead.index();
    currentValue = ahead.valueAddress();
    currentRepeats = ahead.repeats();
    // As in Hadoop, both are read for every record, since a combiner may change them.
    byte[] keyArray = ahead.keyArray;
    int keyAt = ahead.keyAt;
    int keyLength = ahead.keyLength;
    key = keys.read(key, keyArray, keyAt, keyLength);
    value = values.read(value, ahead.valueArray, ahead.valueAt, ahead.valueLength);
    consumed++;
    hasMore = ahead.next();
    groupGoesOn = hasMore && (ahead.index() == currentIndex
        || grouping.compare(keyArray, keyAt, keyLength, ahead.keyArray, ahead.keyAt, ahead.keyLength) == 0);
    return true;
  }

  @Override
  public K getCurrentKey() {
    return key;
  }

  @Override
  public V getCurrentValue() {
    return value;
  }

  @Override
  public Iterable<V> getValues() {
    return iterable;
  }

  private final class Values implements ValueIterator<V> {
    private int markedIndex;
    private int markedValue;
    private int markedRepeats;

    @Override
    public boolean hasNext() {
      return currentIsUnread || groupGoesOn;
    }

    @Override
    public V next() {
      if (currentIsUnread) {
        currentIsUnread = false;
        return value;
      } else if (!groupGoesOn) {
        throw new NoSuchElementException("the key has no more values");
      }
      try {
        nextKeyValue();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return value;
    }

    /** As in Hadoop, a reset returns to the value that was current at the mark. */
    @Override
    public void mark() {
      markedIndex = currentIndex;
      markedValue = currentValue;
      markedRepeats = currentRepeats;
    }

    @Override
    public void reset() throws IOException {
      if (markedValue == 0) {
        throw new IOException("the values were reset without a mark");
      }
      ahead.moveTo(markedIndex, markedValue, markedRepeats);
      hasMore = groupGoesOn = true;
      currentIsUnread = false;
    }

    @Override
    public void clearMark() {
      markedValue = 0;
    }

    @Override
    public void resetBackupStore() {}
  }
}
