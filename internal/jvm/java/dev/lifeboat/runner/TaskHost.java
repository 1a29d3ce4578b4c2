package dev.lifeboat.runner;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.security.UserGroupInformation;

/** Runs one job's tasks in this JVM, which is a worker or, where there is no room for one, the driver's. */
final class TaskHost {
  final JobFile job;
  final JobConf conf;
  final ClassSources classes;
  final UserGroupInformation user;
  private final Map<String, TaskTry> running = new ConcurrentHashMap<>();

  TaskHost(JobFile job, JobConf conf, ClassLoader jobClasses, UserGroupInformation user) {
    this.job = job;
    this.conf = conf;
    classes = new ClassSources(jobClasses);
    this.user = user;
  }

  void serve(Channel channel) {
    if (isStreaming()) {
      StderrTail.install();
    }
    channel.handle("task.run", TaskOrder.class, this::run);
    channel.handle("task.status", String.class, id -> {
      TaskTry task = running.get(id);
      return task == null ? null : task.status();
    });
  }

  boolean isStreaming() {
    return conf.getRaw("stream.map.streamprocessor") != null || conf.getRaw("stream.reduce.streamprocessor") != null;
  }

  private TaskTry.Result run(TaskOrder order) throws IOException, InterruptedException {
    TaskTry task = new TaskTry(this, order);
    running.put(order.id, task);
    try {
      return task.run();
    } finally {
      running.remove(order.id, task);
    }
  }
}
