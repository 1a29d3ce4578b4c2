package dev.lifeboat.runner;

/** What all the jobs of one driver share. */
final class Session {
  final Channel channel;
  final Launch launch;
  final Application application;
  final long startedMillis = System.currentTimeMillis();

  Session(Channel channel, Launch launch, Application application) {
    this.channel = channel;
    this.launch = launch;
    this.application = application;
  }
}
