package dev.lifeboat.runner;

import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.fs.FileSystem;

/** Gives the end of the driver the meaning that it has on a cluster. */
final class Exit {
  private Exit() {}

  static void watch(Channel channel) {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> leave(channel), "lifeboat exit"));
  }

  /** Waits as the JVM would, except for threads that tasks left behind: those die with a container. */
  static void awaitDriverThreads() throws InterruptedException {
    for (boolean waited = true; waited; ) {
      waited = false;
      for (Thread thread : Thread.getAllStackTraces().keySet()) {
        if (thread != Thread.currentThread() && !thread.isDaemon() && !Threads.belongsToTask(thread)) {
          thread.join();
          waited = true;
        }
      }
    }
  }

  private static void leave(Channel channel) {
    try {
      String exit = exitByTask();
      if (exit != null) {
        channel.callOnExit("driver.fail", Failure.causeOf(new Failure("TaskFailed", exit, null), null));
        return;
      }
      // A cluster finishes a job whose driver has not waited for it.
      Submission.awaitAll();
      FileSystem.closeAll();
      channel.callOnExit("driver.exit", null);
    } catch (IOException e) {
      e.printStackTrace();
    }
  }

  /** Describes a task's call to System.exit, or returns null if there is none. */
  static String exitByTask() {
    for (Map.Entry<Thread, StackTraceElement[]> thread : Thread.getAllStackTraces().entrySet()) {
      StackTraceElement[] frames = thread.getValue();
      for (int i = 0; Threads.belongsToTask(thread.getKey()) && i + 1 < frames.length; i++) {
        if (frames[i].getClassName().equals("java.lang.System") && frames[i].getMethodName().equals("exit")) {
          return thread.getKey().getName() + " called System.exit at " + Failure.show(frames[i + 1]);
        }
      }
    }
    return null;
  }
}
