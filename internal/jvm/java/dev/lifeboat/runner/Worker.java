package dev.lifeboat.runner;

import dev.lifeboat.runner.fs.Redirects;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.security.UserGroupInformation;

/** A JVM that runs the tasks of one job, one at a time, as a container would. It may start before that job is known. */
public final class Worker {
  private Worker() {}

  /** Takes its orders from the pipes that it inherits as descriptors 3 and 4. */
  public static void main(String[] unused) throws IOException, InterruptedException {
    Channel channel = new Channel(new FileInputStream("/dev/fd/3"), new FileOutputStream("/dev/fd/4"));
    Runtime.getRuntime().addShutdownHook(new Thread(() -> reportExit(channel), "lifeboat exit"));
    channel.handle("worker.join", String.class, jobFile -> {
      join(JobFile.read(jobFile)).serve(channel);
      return null;
    });
    // An orderly exit runs the shutdown hooks that a task has added.
    channel.handle("worker.exit", Object.class, none -> {
      System.exit(0);
      return null;
    });
    try {
      Main.prepareProcess(channel.call("launch", null, Launch.class), () -> true);
      WarmUp.loadTaskClasses();
    } catch (Throwable e) {
      channel.call("worker.ready", Failure.causeOf(e, Failure.UNKNOWN));
      return;
    }
    channel.call("worker.ready", null);
    Thread.sleep(Long.MAX_VALUE);
  }

  private static TaskHost join(JobFile job) throws IOException {
    JobConf conf = job.conf();
    ClassLoader jobClasses = JobClasses.install(job, conf);
    conf.setClassLoader(jobClasses);
    Redirects.follow(conf);
    UserGroupInformation.setConfiguration(conf);
    // Without the driver's own login, a task has the job's tokens, as on a cluster.
    UserGroupInformation login = UserGroupInformation.getLoginUser();
    boolean isSameLogin = login.hasKerberosCredentials() && login.getUserName().equals(job.user);
    return new TaskHost(job, conf, jobClasses, isSameLogin ? login : UserGroupInformation.createRemoteUser(job.user));
  }

  private static void reportExit(Channel channel) {
    try {
      channel.callOnExit("worker.exits", Exit.exitByTask());
    } catch (IOException e) {
      e.printStackTrace();
    }
  }
}
