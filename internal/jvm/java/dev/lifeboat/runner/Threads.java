package dev.lifeboat.runner;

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

  static boolean belongsToTask(Thread thread) {
    return TASKS.parentOf(thread.getThreadGroup());
  }

  private static Thread daemon(ThreadGroup group, String name, Runnable work) {
    Thread thread = new Thread(group, work, name);
    thread.setDaemon(true);
    return thread;
  }
}
