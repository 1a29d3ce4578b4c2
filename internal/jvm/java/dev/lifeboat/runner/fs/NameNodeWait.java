package dev.lifeboat.runner.fs;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Knows which calls to a NameNode are overdue. Hadoop's client retries them for minutes and says nothing. */
public final class NameNodeWait {
  private static final long OVERDUE_NANOS = TimeUnit.SECONDS.toNanos(2);
  private static final Map<Thread, NameNodeWait> CALLS = new ConcurrentHashMap<>();

  private final String store;
  private final long began = System.nanoTime();

  private NameNodeWait(String store) {
    this.store = store;
  }

  static void begin(String store) {
    CALLS.put(Thread.currentThread(), new NameNodeWait(store));
  }

  static void end() {
    CALLS.remove(Thread.currentThread());
  }

  /** Returns an HDFS that some thread is waiting for, or "". {@code shown} is the last answer. */
  public static String overdue(String shown) {
    for (Map.Entry<Thread, NameNodeWait> entry : CALLS.entrySet()) {
      NameNodeWait call = entry.getValue();
      if (System.nanoTime() - call.began >= OVERDUE_NANOS && (call.store.equals(shown) || isIdle(entry.getKey()))) {
        return call.store;
      }
    }
    return "";
  }

  /** On a busy machine the first call is slow too, because it loads the client's classes. */
  private static boolean isIdle(Thread thread) {
    StackTraceElement[] frames = thread.getStackTrace();
    return thread.getState() != Thread.State.RUNNABLE || frames.length > 0 && frames[0].getClassName().startsWith("sun.nio.ch.");
  }
}
