package dev.lifeboat.runner;

import java.io.PrintStream;
import java.util.ArrayDeque;
import java.util.Deque;

/** Keeps the last lines that a task's Streaming command wrote on stderr, for the message of its failure. */
final class StderrTail {
  private static final int LINES = 20;
  private static final int LINE_LENGTH = 1000;
  private static final long DRAIN_MILLIS = 2000;
  /** Hadoop copies a command's stderr to System.err, line by line, on a thread of this class. */
  private static final String COPIER = "org.apache.hadoop.streaming.PipeMapRed$MRErrorThread";
  private static final InheritableThreadLocal<StderrTail> CURRENT = new InheritableThreadLocal<>();
  private static boolean installed;

  private final Deque<String> lines = new ArrayDeque<>();

  static synchronized void install() {
    if (installed) {
      return;
    }
    installed = true;
    System.setErr(new PrintStream(System.err, true) {
      @Override
      public void println(String line) {
        StderrTail tail = CURRENT.get();
        if (tail != null && isCopier(Thread.currentThread())) {
          tail.add(line);
        }
        super.println(line);
      }
    });
  }

  /** Must be called on the task's thread. */
  void watchThisThread() {
    CURRENT.set(this);
  }

  private static boolean isCopier(Thread thread) {
    return thread.getClass().getName().equals(COPIER);
  }

  private synchronized void add(String line) {
    if (lines.size() == LINES) {
      lines.remove();
    }
    lines.add(line.substring(0, Math.min(line.length(), LINE_LENGTH)));
  }

  /** Hadoop fails the task as soon as the command has exited, when its last words may still be in the pipe. */
  void drain() throws InterruptedException {
    for (Thread thread : Threads.ofTasks()) {
      if (isCopier(thread)) {
        thread.join(DRAIN_MILLIS);
      }
    }
  }

  /** Returns the end of a message about the task's failure. */
  synchronized String describe() {
    return lines.isEmpty() ? "" : "; its last lines on stderr:\n  " + String.join("\n  ", lines);
  }
}
