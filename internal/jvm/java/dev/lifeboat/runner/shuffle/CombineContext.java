package dev.lifeboat.runner.shuffle;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.NoSuchElementException;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Text;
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
 * Feeds a combiner of the new API from RecordGroups. A combiner sees every record that the mapper
 * wrote, and for each one Hadoop's own context copies the key, compares it and takes several locks.
 * This one compares only where the key's bytes change.
 */
final class CombineContext<K, V> extends TaskInputOutputContextImpl<K, V, K, V> implements ReduceContext<K, V, K, V> {
  /** Null if distinct keys are always distinct groups. */
  private final RawComparator<?> grouping;
  private final FieldReader<K> keys;
  private final FieldReader<V> values;
  private final Values iterator = new Values();
  private final Iterable<V> iterable = () -> iterator;
  private RecordGroups groups;
  private int end;
  private Run current = new Run();
  /** How many of the current run's records are still to come. */
  private int left;
  private Run ahead = new Run();
  private boolean hasAhead;
  private boolean aheadIsInGroup;
  /** After a reset, the run ahead stands for the current record. */
  private boolean isRewound;
  private boolean groupGoesOn;
  private boolean currentIsUnread;
  private long consumed;

  CombineContext(JobConf job, TaskAttemptID task, StatusReporter reporter, OutputCollector<K, V> output) throws IOException {
    super(job, task, writerTo(output), null, reporter);
    keys = new FieldReader<>(job, job.getMapOutputKeyClass());
    RawComparator<?> comparator = getCombinerKeyGroupingComparator();
    grouping = keys.readsAs(Text.class) && comparator.getClass() == Text.Comparator.class ? null : comparator;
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

  /** Starts on a range of sorted keys. */
  void feed(RecordGroups sorted, int from, int to) {
    groups = sorted;
    end = to;
    groups.findFirst(from, ahead);
    hasAhead = true;
    left = 0;
    groupGoesOn = currentIsUnread = false;
    keys.field = null;
    values.field = null;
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
    iterator.clearMark();
    return nextKeyValue();
  }

  @Override
  public boolean nextKeyValue() throws IOException {
    if (left == 0 && !nextRun()) {
      keys.field = null;
      values.field = null;
      return false;
    }
    currentIsUnread = !groupGoesOn;
    // As in Hadoop, both are read for every record, since a combiner may change them.
    keys.read(current.keyArray, current.keyAt, current.keyLength);
    values.read(current.valueArray, current.valueAt, current.valueLength);
    consumed++;
    groupGoesOn = --left > 0 | aheadIsInGroup;
    return true;
  }

  private boolean nextRun() {
    if (!hasAhead) {
      return false;
    }
    Run spare = current;
    current = ahead;
    ahead = spare;
    left = current.repeats;
    isRewound = false;
    hasAhead = groups.findNext(current, end, ahead);
    aheadIsInGroup = hasAhead && (ahead.position == current.position
        || grouping != null && grouping.compare(current.keyArray, current.keyAt, current.keyLength, ahead.keyArray, ahead.keyAt, ahead.keyLength) == 0);
    return true;
  }

  @Override
  public K getCurrentKey() {
    return keys.field;
  }

  @Override
  public V getCurrentValue() {
    return values.field;
  }

  @Override
  public Iterable<V> getValues() {
    return iterable;
  }

  private final class Values implements ValueIterator<V> {
    private int markedPosition;
    private int markedAddress;
    /** 0 if there is no mark. */
    private int markedRepeats;

    @Override
    public boolean hasNext() {
      return currentIsUnread || groupGoesOn;
    }

    @Override
    public V next() {
      if (currentIsUnread) {
        currentIsUnread = false;
        return values.field;
      } else if (!groupGoesOn) {
        throw new NoSuchElementException("the key has no more values");
      }
      try {
        nextKeyValue();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return values.field;
    }

    /** As in Hadoop, a reset returns to the value that was current at the mark. */
    @Override
    public void mark() {
      Run run = isRewound ? ahead : current;
      markedPosition = run.position;
      markedAddress = run.address;
      markedRepeats = isRewound ? run.repeats : left + 1;
    }

    @Override
    public void reset() throws IOException {
      if (markedRepeats == 0) {
        throw new IOException("the values were reset without a mark");
      }
      groups.find(markedPosition, markedAddress, ahead);
      ahead.repeats = markedRepeats;
      left = 0;
      hasAhead = groupGoesOn = isRewound = true;
      currentIsUnread = false;
    }

    @Override
    public void clearMark() {
      markedRepeats = 0;
    }

    @Override
    public void resetBackupStore() {}
  }
}
