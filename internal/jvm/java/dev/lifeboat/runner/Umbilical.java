package dev.lifeboat.runner;

import dev.lifeboat.runner.release.Release;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.mapred.TaskUmbilicalProtocol;

/**
 * What one task reports to in place of an ApplicationMaster. It is a proxy because Hadoop's interface
 * names types that are private to its package, and only five of its methods matter here.
 */
final class Umbilical implements InvocationHandler {
  private final Skipping skipping;
  private final AtomicInteger reports = new AtomicInteger();
  private volatile boolean heardSinceAsked;
  private volatile boolean askedToCommit;
  private Runnable beforeCommit;
  private Runnable whenDone;
  private volatile boolean severed;

  Umbilical(Skipping skipping) {
    this.skipping = skipping;
  }

  /** Both run on the task's thread: {@code beforeCommit} once its files are whole, and {@code whenDone} after the last of the job's code. */
  TaskUmbilicalProtocol protocol(Runnable beforeCommit, Runnable whenDone) {
    this.beforeCommit = beforeCommit;
    this.whenDone = whenDone;
    return (TaskUmbilicalProtocol) Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {TaskUmbilicalProtocol.class}, this);
  }

  @Override
  public Object invoke(Object proxy, Method method, Object[] args) throws IOException, ReflectiveOperationException {
    switch (method.getName()) {
      case "statusUpdate":
      case "commitPending":
        hear();
        return Release.carryOn(method.getReturnType());
      case "canCommit":
        askedToCommit = true;
        if (severed || skipping.isProbe()) {
          // To be told "no" would only make the task ask again.
          throw new CancellationException("this try at the task may not commit");
        }
        beforeCommit.run();
        return true;
      case "done":
        whenDone.run();
        return null;
      case "reportNextRecordRange":
        skipping.reached(args[1]);
        return null;
      default:
        return null;
    }
  }

  /** Takes a sign of life. Most calls only read, which costs a record next to nothing. */
  void hear() {
    if (!heardSinceAsked) {
      heardSinceAsked = true;
      reports.incrementAndGet();
    }
  }

  /** Has changed since the last call if the task was heard meanwhile. */
  int reports() {
    heardSinceAsked = false;
    return reports.get();
  }

  void sever() {
    severed = true;
  }

  /** Reports whether the task got to its end with files for the output committer. */
  boolean askedToCommit() {
    return askedToCommit;
  }
}
