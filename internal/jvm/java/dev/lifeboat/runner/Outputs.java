package dev.lifeboat.runner;

import dev.lifeboat.runner.fs.Place;
import dev.lifeboat.runner.fs.Redirect;
import dev.lifeboat.runner.fs.Redirects;
import java.io.IOException;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;

/** Leads a job that runs on this machine to the staging folders of its outputs. Its counterpart is staging.go. */
final class Outputs {
  private static final class Folder {
    /** The output as the job names it, and as the lifeboat process does. */
    String name;
    String resolved;
    String staging;
    List<String> keep;
  }

  private static final class Request {
    int id;
    Folder[] folders;
    /** The new value of the output property, or empty if the job keeps its own. */
    String property;
  }

  private volatile String redirects;
  private volatile String property = "";

  static void register(Channel channel) {
    channel.handle("outputs.redirect", Request.class, request -> {
      Submission job = Submission.byId(request.id);
      return job.user.doAs((PrivilegedExceptionAction<Void>) () -> {
        job.outputs.redirect(request, job.asSubmitted);
        return null;
      });
    });
    channel.handle("outputs.release", Boolean.class, succeeded -> {
      if (succeeded) {
        Redirects.follow((String) null);
      } else {
        // A task that runs in this JVM may outlive its failed job, and must not reach the real output.
        Redirects.restrictTo(() -> Threads.belongsToTask(Thread.currentThread()));
      }
      return null;
    });
  }

  private void redirect(Request request, JobConf conf) throws IOException {
    List<Redirect> all = new ArrayList<>();
    for (Folder folder : request.folders) {
      List<Place> names = Arrays.asList(Redirects.locate(new Path(folder.name), conf), Redirects.locate(new Path(folder.resolved), conf));
      all.add(new Redirect(names, Redirects.locate(new Path(folder.staging), conf), folder.keep));
    }
    property = request.property;
    redirects = Redirects.encode(all);
    Redirects.follow(redirects);
  }

  /** Gives {@code conf} what the job's tasks need to find the staging folders. */
  void applyTo(JobConf conf) {
    if (redirects != null) {
      conf.set(Redirects.PROPERTY, redirects);
    }
    if (!property.isEmpty()) {
      conf.set(OutputCheck.OUTPUT, property);
    }
  }
}
