package org.apache.hadoop.mapred;

import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.counters.FrameworkCounterGroup.FrameworkCounter;
import org.apache.hadoop.mapreduce.counters.GenericCounter;

/** Makes cheaper the counters that Hadoop raises for each record. Only a class in Hadoop's package can change what is inside one. */
public final class LifeboatCounters {
  private LifeboatCounters() {}

  /** Hadoop's would look at its own name each time, to see whether it is a maximum. */
  public static void countRecords(Counters counters, TaskCounter... names) {
    for (TaskCounter name : names) {
      counters.findCounter(name).realCounter = new FrameworkCounter<TaskCounter>(name, TaskCounter.class.getName()) {
        @Override
        public void increment(long amount) {
          setValue(getValue() + amount);
        }
      };
    }
  }

  /** Hadoop's would take a lock to add nothing, which is what most records add, since files are read and written in buffers. */
  public static void countBytes(Counters counters, Enum<?> name) {
    Counters.Counter counter = counters.findCounter(name);
    counter.realCounter = new GenericCounter(counter.getName(), counter.getDisplayName()) {
      @Override
      public void increment(long amount) {
        if (amount != 0) {
          super.increment(amount);
        }
      }
    };
  }
}
