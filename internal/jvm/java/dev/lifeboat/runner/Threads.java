package dev.lifeboat.runner;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/** Tells the threads of tasks from the driver's, which a cluster would keep in other processes. */
final class Threads {
  /** Holds every task's thread, and so every thread that a task starts. */
  private static final ThreadGroup TASKS = new ThreadGroup("tasks");

  private Threads() {}

  static Thread daemon(String name, Runnable work) {
    return daemon(null, name, work);
  }

  static Thread forTask(String name, Runnable work) {
    return daemon(TASKS, name, work);
  }

  /** Returns the live threads that tasks run on or have started. */
  static Set<Thread> ofTasks() {
    Thread[] threads = new Thread[2 * TASKS.activeCount() + 16];
    return new HashSet<>(Arrays.asList(threads).subList(0, TASKS.enumerate(threads)));
  }

  static boolean belongsToTask(Thread thread) {
    return TASKS.parentOf(thread.getThreadGroup());
  }

  private static Thread daemon(ThreadGroup group, String name, Runnable work) {
    Thread thread = new Thread(group, work, name);
    thread.setDaemon(true);
    return thread;
  }
}
