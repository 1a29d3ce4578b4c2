package dev.lifeboat.runner;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The calls that Go's placement package makes on YARN. Each is a thin use of Hadoop's own client:
 * what an answer means, and how long to wait for it, is decided in Go.
 */
final class Yarn {
  /** The arguments of every call. Each uses those that it needs. */
  static final class Request {
    int job;
    int timeoutMillis;
    String output;
    List<String> tags = Collections.emptyList();
    List<String> secrets = Collections.emptyList();
    Map<String, String> settings = Collections.emptyMap();
    String application;
  }

  private interface Call {
    Object make(YarnJob job, Request request) throws Exception;
  }

  private interface Command {
    void run(YarnJob job, Request request) throws Exception;
  }

  private final Channel channel;
  private final Map<Integer, YarnJob> jobs = new ConcurrentHashMap<>();

  private Yarn(Channel channel) {
    this.channel = channel;
  }

  /** Answers Go's calls. A run that makes none loads none of YARN's classes. */
  static void register(Channel channel) {
    Yarn yarn = new Yarn(channel);
    yarn.answer("address", (job, request) -> job.cluster.address());
    yarn.answer("look", (job, request) -> job.look(request.application));
    yarn.answer("list", (job, request) -> job.cluster.list(request.tags));
    yarn.answer("progress", (job, request) -> job.progress());
    yarn.obey("kill", (job, request) -> job.cluster.kill(request.application));
    yarn.obey("submit", (job, request) -> job.submit(request.output, request.tags, request.secrets, request.settings));
    yarn.obey("countersLost", (job, request) -> job.countersLost());
    yarn.obey("detach", (job, request) -> job.detach());
    yarn.obey("discard", (job, request) -> job.discard());
    yarn.obey("adopt", (job, request) -> job.adopt(request.application));
    channel.handle("yarn.fingerprint", Request.class, request -> YarnFingerprint.of(Submission.byId(request.job)));
    channel.handle("yarn.close", Request.class, yarn::close);
  }

  private void answer(String method, Call call) {
    channel.handle(
        "yarn." + method,
        Request.class,
        request -> {
          YarnJob job =
              jobs.computeIfAbsent(
                  request.job, id -> new YarnJob(Submission.byId(id), request.timeoutMillis));
          try {
            return call.make(job, request);
          } catch (Exception e) {
            throw YarnErrors.classify(e);
          }
        });
  }

  private void obey(String method, Command command) {
    answer(
        method,
        (job, request) -> {
          command.run(job, request);
          return null;
        });
  }

  private Object close(Request request) throws Exception {
    YarnJob job = jobs.remove(request.job);
    if (job != null) {
      job.close();
    }
    return null;
  }
}
