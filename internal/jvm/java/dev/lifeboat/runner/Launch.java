package dev.lifeboat.runner;

import dev.lifeboat.runner.fs.Mapping;
import java.util.List;
import java.util.Map;

/** What the lifeboat process wants run. Its counterpart is in messages.go. */
final class Launch {
  /** The application's jar, or empty when the main class is on Hadoop's class path. */
  String jar;
  /** As after the jar in {@code hadoop jar}: the main class first, unless the manifest names one. */
  String[] args;
  /** Stop once the main class has been found. */
  boolean inspectOnly;
  /** The placement lets jobs run on YARN. */
  boolean mayUseYarn;

  /** Local URIs to ship with every job, by the property that Hadoop's generic options set. */
  Map<String, List<String>> shipped;
  /** Properties that only make sense in this process. They beat the driver's and never reach YARN. */
  Map<String, String> localSettings;
  List<Mapping> mappings;
  int mapperThreads;

  String scratch;
  /** The folder in which the command was typed. */
  String callerFolder;
  String user;
  String principal;
  String keytab;
}
