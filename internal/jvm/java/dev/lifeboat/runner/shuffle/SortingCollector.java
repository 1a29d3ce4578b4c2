package dev.lifeboat.runner.shuffle;

import java.io.IOException;
import org.apache.hadoop.mapred.Counters.Counter;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.reduce.WrappedReducer;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * Gathers a map's output and spills it as batches. Hadoop's collector sorts every record and then
 * combines. This one groups by hash when there is a combiner, and so sorts each key only once.
 */
public final class SortingCollector<K, V> implements MapOutputCollector<K, V> {
  /** Writes a range of the sorted buffer, through the combiner if there is one. */
  private interface Drain {
    void write(int from, int to) throws IOException, InterruptedException, ClassNotFoundException;
  }

  private static final Spares<RecordBuffer> SPARE_LISTS = new Spares<>();
  private static final Spares<RecordBuffer> SPARE_GROUPS = new Spares<>();

  private final TaskShuffle shuffle = TaskShuffle.current();
  private Task.TaskReporter reporter;
  private int partitions;
  private boolean defersPartitions;
  private WaitingRecords<K, V> mapped;
  private RecordSerializer<K, V> combined;
  private KeyOrder order;
  private Drain combiner;
  private RecordBuffer buffer;
  private BatchWriter writer;
  private Counter outputRecords;
  private long unreportedBytes;
  /** A mapper may catch the exception of a failed spill, whose records are lost all the same. */
  private boolean spillFailed;

  @Override
  public void init(Context context) throws IOException, ClassNotFoundException {
    JobConf job = context.getJobConf();
    reporter = context.getReporter();
    partitions = job.getNumReduceTasks();
    combiner = newCombiner(job, context.getMapTask().getTaskID());
    mapped = combiner == null ? new RecordSerializer<>(job) : new PackedRecords<>(job);
    combined = combiner == null ? null : new RecordSerializer<>(job);
    order = new KeyOrder(job);
    defersPartitions = combiner != null && DeferredPartitioner.standIn(job, combined.keys);
    takeBuffer();
    writer = shuffle.closeAtEnd(new BatchWriter(shuffle.file, partitions));
    outputRecords = reporter.getCounter(TaskCounter.MAP_OUTPUT_RECORDS);
  }

  /** Returns null for a job that has none. */
  private Drain newCombiner(JobConf job, TaskAttemptID task) throws IOException, ClassNotFoundException {
    if (job.getCombinerClass() != null) {
      Task.CombinerRunner<K, V> runner = Task.CombinerRunner.create(job, task, reporter.getCounter(TaskCounter.COMBINE_INPUT_RECORDS), reporter, null);
      return (from, to) -> runner.combine(new RunRecords((RecordGroups) buffer, from, to), this::writeCombined);
    } else if (job.get(MRJobConfig.COMBINE_CLASS_ATTR) == null) {
      return null;
    }
    CombineContext<K, V> context = new CombineContext<>(job, task, reporter, this::writeCombined);
    @SuppressWarnings("unchecked") // RecordSerializer checks what it writes.
    Class<? extends Reducer<K, V, K, V>> type = (Class<? extends Reducer<K, V, K, V>>) context.getCombinerClass();
    return (from, to) -> {
      context.feed((RecordGroups) buffer, from, to);
      ReflectionUtils.newInstance(type, job).run(new WrappedReducer<K, V, K, V>().getReducerContext(context));
      context.countInput();
    };
  }

  @Override
  public synchronized void collect(K key, V value, int partition) throws IOException, InterruptedException {
    if (partition < 0 || partition >= partitions) {
      throw new IOException("Illegal partition " + partition + " of " + partitions + " for the key " + key);
    }
    reporter.progress();
    unreportedBytes += mapped.add(key, value, partition);
    outputRecords.increment(1);
    if (mapped.isFull()) {
      bufferWaitingRecords();
    }
  }

  private void bufferWaitingRecords() throws IOException, InterruptedException {
    mapped.moveTo(buffer);
    if (buffer.bytesInUse() >= Math.min(shuffle.bufferBytes, Pages.MAX_BYTES)) {
      spill();
    }
  }

  @Override
  public synchronized void flush() throws IOException, InterruptedException {
    bufferWaitingRecords();
    if (!buffer.isEmpty()) {
      spill();
    }
    reporter.getCounter(TaskCounter.MAP_OUTPUT_BYTES).increment(unreportedBytes);
    unreportedBytes = 0;
    reporter.getCounter(TaskCounter.MAP_OUTPUT_MATERIALIZED_BYTES).setValue(writer.bytes());
    reporter.getCounter(TaskCounter.SPILLED_RECORDS).setValue(writer.records());
    if (combiner != null) {
      reporter.getCounter(TaskCounter.COMBINE_OUTPUT_RECORDS).setValue(writer.records());
    }
  }

  private void spill() throws IOException, InterruptedException {
    if (spillFailed) {
      throw new IOException("an earlier spill of this map's output failed");
    }
    spillFailed = true;
    SortIndex index = buffer.index;
    index.sort(partitions, order, buffer, reporter::progress);
    for (int partition = 0; partition < partitions; partition++) {
      if (index.start(partition) < index.start(partition + 1)) {
        writer.startPartition(partition);
        write(index.start(partition), index.start(partition + 1));
      }
    }
    shuffle.output.add(writer.finishBatch());
    giveBufferBack();
    takeBuffer();
    spillFailed = false;
  }

  private void write(int from, int to) throws IOException, InterruptedException {
    if (combiner == null) {
      ((RecordList) buffer).write(from, to, writer);
      reporter.progress();
      return;
    }
    try {
      combiner.write(from, to);
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }

  private void takeBuffer() {
    buffer = combiner == null ? SPARE_LISTS.takeOr(RecordList::new) : SPARE_GROUPS.takeOr(RecordGroups::new);
    buffer.order = order;
    buffer.deferredPartitions = defersPartitions ? partitions : 0;
  }

  /** The next records may need their memory for other things than these did, so a buffer that keeps much is dropped. */
  private void giveBufferBack() {
    buffer.clear();
    if (buffer.bytesKept() <= shuffle.bufferBytes / 3) {
      (combiner == null ? SPARE_LISTS : SPARE_GROUPS).giveBack(buffer);
    }
    buffer = null;
  }

  private void writeCombined(K key, V value) throws IOException {
    reporter.progress();
    combined.clear();
    combined.add(key, value, 0);
    writer.append(combined.bytes.array, 0, combined.keyLength(0), combined.valueLength(0));
  }

  @Override
  public synchronized void close() {
    if (buffer != null) {
      giveBufferBack();
    }
    combiner = null;
  }
}
