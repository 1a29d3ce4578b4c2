package dev.lifeboat.runner;

import dev.lifeboat.runner.fs.NameNodeWait;
import java.io.IOException;

/** Tells the lifeboat process when this JVM begins to wait for an HDFS, and when the wait is over. */
final class HdfsWatch {
  private static final long POLL_MILLIS = 500;

  private HdfsWatch() {}

  static void start(Channel channel) {
    Threads.daemon("lifeboat HDFS watch", () -> watch(channel)).start();
  }

  private static void watch(Channel channel) {
    try {
      for (String shown = ""; ; Thread.sleep(POLL_MILLIS)) {
        String overdue = NameNodeWait.overdue(shown);
        if (!overdue.equals(shown)) {
          channel.call("hdfs.wait", overdue);
          shown = overdue;
        }
      }
    } catch (IOException | InterruptedException e) {
      // The attempt is ending, so there is nobody left to tell.
    }
  }
}
