package dev.lifeboat.runner;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.mapred.AMFeedback;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.TaskStatus;
import org.apache.hadoop.mapred.TaskUmbilicalProtocol;

/**
 * What one task reports to in place of an ApplicationMaster. It is a proxy because Hadoop's interface
 * names types that are private to its package, and only three of its methods matter here.
 */
final class Umbilical implements InvocationHandler {
  private volatile long heardNanos = System.nanoTime();
  private volatile float progress;
  private volatile Counters counters = new Counters();
  private volatile boolean severed;

  TaskUmbilicalProtocol protocol() {
    return (TaskUmbilicalProtocol) Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {TaskUmbilicalProtocol.class}, this);
  }

  @Override
  public Object invoke(Object proxy, Method method, Object[] args) {
    switch (method.getName()) {
      case "statusUpdate":
      case "commitPending":
        return update((TaskStatus) args[1]);
      case "canCommit":
        if (severed) {
          // To be told "no" would only make the task ask again.
          throw new CancellationException("this try at the task has been abandoned");
        }
        return true;
      default:
        return null;
    }
  }

  /** A null status is only a ping: the task is alive but has made no progress. */
  private AMFeedback update(TaskStatus status) {
    if (status != null) {
      hear();
      progress = status.getProgress();
      counters = status.getCounters();
    }
    AMFeedback feedback = new AMFeedback();
    // Otherwise the task would end the process.
    feedback.setTaskFound(true);
    return feedback;
  }

  void hear() {
    heardNanos = System.nanoTime();
  }

  void sever() {
    severed = true;
  }

  long silentMillis() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - heardNanos);
  }

  float progress() {
    return progress;
  }

  Counters counters() {
    return counters;
  }

  /** A task's own counters refer to its enums, and so to its class loader. */
  void forgetCounters() {
    counters = new Counters();
  }
}
