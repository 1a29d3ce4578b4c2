package dev.lifeboat.runner.shuffle;

import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.util.Progress;

/** Gives a combiner of the old API a range of sorted keys, with each value as often as it came. */
final class RunRecords implements RawKeyValueIterator {
  private final RecordGroups groups;
  private final int end;
  private final Run run = new Run();
  private final DataInputBuffer key = new DataInputBuffer();
  private final DataInputBuffer value = new DataInputBuffer();

  RunRecords(RecordGroups groups, int start, int end) {
    this.groups = groups;
    this.end = end;
    groups.findFirst(start, run);
  }

  @Override
  public boolean next() {
    if (run.repeats == 0 && !groups.findNext(run, end, run)) {
      return false;
    }
    run.repeats--;
    return true;
  }

  @Override
  public DataInputBuffer getKey() {
    key.reset(run.keyArray, run.keyAt, run.keyLength);
    return key;
  }

  @Override
  public DataInputBuffer getValue() {
    value.reset(run.valueArray, run.valueAt, run.valueLength);
    return value;
  }

  @Override
  public Progress getProgress() {
    return null;
  }

  @Override
  public void close() {}
}
