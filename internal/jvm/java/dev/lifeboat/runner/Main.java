package dev.lifeboat.runner;

import dev.lifeboat.runner.fs.MappedFileSystem;
import dev.lifeboat.runner.fs.PlainLocalFileSystem;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.counters.Limits;
import org.apache.hadoop.mapreduce.util.ConfigUtil;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * Runs a MapReduce driver as {@code hadoop jar} does, but hands every job that it submits to the
 * lifeboat process, which decides where the job runs and when its output is published.
 */
public final class Main {
  private Main() {}

  /** Takes its orders from the pipes that it inherits as descriptors 3 and 4. */
  public static void main(String[] unused) throws IOException, InterruptedException {
    Channel channel = new Channel(new FileInputStream("/dev/fd/3"), new FileOutputStream("/dev/fd/4"));
    Exit.watch(channel);
    int status = 0;
    try {
      run(channel, channel.call("launch", null, Launch.class));
      Exit.awaitDriverThreads();
    } catch (Throwable thrown) {
      Throwable e = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
      if (!(e instanceof Failure)) {
        e.printStackTrace();
      }
      channel.call("driver.fail", Failure.causeOf(e, "DriverFailed"));
      status = 1;
    }
    System.exit(status);
  }

  /** Does what any JVM needs before Hadoop's code runs in it. {@code inTask} tells whether the current thread is a task's. */
  static void prepareProcess(Launch launch, BooleanSupplier inTask) throws IOException {
    PlainLocalFileSystem.configure(launch.callerFolder, inTask, launch.mappings);
    MappedFileSystem.configure(launch.mappings);
    addSettings();
    Codecs.provideSpares();
    // Each new Configuration parses all of Hadoop's defaults, so this one serves twice.
    Configuration site = new Configuration();
    raiseCounterLimits(site);
    HostName.makeResolvable();
    UserGroupInformation.setConfiguration(site);
    Login.logIn(launch);
  }

  private static void run(Channel channel, Launch launch) throws Exception {
    prepareProcess(launch, () -> Threads.belongsToTask(Thread.currentThread()));
    HdfsWatch.start(channel);
    Application application = new Application(launch);
    Codecs.hideAbsent(application.driverLoader, new File(launch.scratch, "settings"));
    Hook.install(new Session(channel, launch, application));
    channel.handle("local.run", LocalPlan.class, plan -> {
      Submission.byId(plan.id).runLocally(plan);
      return null;
    });
    Outputs.register(channel);
    StoreCalls.register(channel);
    Yarn.register(channel);

    Method main = application.findMain();
    channel.call("driver.start", main.getDeclaringClass().getName());
    if (!launch.inspectOnly) {
      Thread.currentThread().setContextClassLoader(application.driverLoader);
      main.invoke(null, (Object) application.args);
    }
  }

  /**
   * Later default resources win, so Hadoop's must come first. Ours have names of their own, since a
   * site file would hide one of the same name inside the jar.
   */
  private static void addSettings() {
    // This also tells Hadoop of HDFS's old property names. A value that was read under one before that is lost.
    HdfsConfiguration.init();
    ConfigUtil.loadResources();
    Configuration.addDefaultResource("lifeboat-job.xml");
    Configuration.addDefaultResource("lifeboat-local.xml");
    Configuration.addDefaultResource(Codecs.SETTINGS);
  }

  /** A process sets these once, before it knows what its jobs will ask for. */
  private static void raiseCounterLimits(Configuration limits) {
    limits.setInt(MRJobConfig.COUNTERS_MAX_KEY, Math.max(10_000, limits.getInt(MRJobConfig.COUNTERS_MAX_KEY, 0)));
    limits.setInt(MRJobConfig.COUNTER_GROUPS_MAX_KEY, Math.max(1000, limits.getInt(MRJobConfig.COUNTER_GROUPS_MAX_KEY, 0)));
    Limits.init(limits);
  }
}
