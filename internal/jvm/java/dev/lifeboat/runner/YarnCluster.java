package dev.lifeboat.runner;

import dev.lifeboat.runner.release.Release;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ApplicationResourceUsageReport;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.HAUtil;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.ApplicationNotFoundException;

/** Asks a job's ResourceManagers, trying each once where Hadoop would retry for 20 minutes. */
final class YarnCluster {
  static final class View {
    int liveNodes;
    Application application;
  }

  static final class Application {
    final String id;
    final String state;
    final String verdict;
    final boolean launched;
    final boolean waitsForRoom;
    final String queue;
    final String trackingUrl;
    final String diagnostics;
    final Set<String> tags;

    Application(ApplicationReport report) {
      ApplicationResourceUsageReport usage = report.getApplicationResourceUsageReport();
      id = report.getApplicationId().toString();
      state = report.getYarnApplicationState().name();
      verdict = report.getFinalApplicationStatus().name();
      // An older ResourceManager gives no launch time.
      launched = Release.launchTime(report) > 0 || (usage != null && usage.getMemorySeconds() > 0);
      waitsForRoom = usage != null && usage.getNumUsedContainers() == 0;
      queue = report.getQueue();
      trackingUrl = report.getTrackingUrl();
      diagnostics = report.getDiagnostics();
      tags = report.getApplicationTags();
    }
  }

  private interface Question<T> {
    T ask(YarnClient client) throws Exception;
  }

  private final Configuration conf;
  private YarnClient client;

  YarnCluster(Configuration job, int timeoutMillis) {
    conf = impatient(job, timeoutMillis);
  }

  /**
   * Returns a copy of job's settings for clients that give up early. The copy is never submitted,
   * since the application's master must keep its own patience with the ResourceManager.
   */
  static Configuration impatient(Configuration job, int timeoutMillis) {
    Configuration conf = new YarnConfiguration(job);
    conf.setInt("ipc.client.rpc-timeout.ms", timeoutMillis);
    conf.setInt("ipc.client.connect.timeout", timeoutMillis);
    conf.setInt("ipc.client.connect.max.retries", 0);
    conf.setInt("ipc.client.connect.max.retries.on.timeouts", 0);
    conf.setInt("ipc.client.connect.max.retries.on.sasl", 1);
    conf.setInt(YarnConfiguration.RESOURCEMANAGER_CONNECT_MAX_WAIT_MS, 1);
    conf.setInt(YarnConfiguration.RESOURCEMANAGER_CONNECT_RETRY_INTERVAL_MS, 1);
    int standbys = Math.max(HAUtil.getRMHAIds(conf).size() - 1, 0);
    conf.setInt(YarnConfiguration.CLIENT_FAILOVER_MAX_ATTEMPTS, standbys);
    conf.setInt(YarnConfiguration.CLIENT_FAILOVER_SLEEPTIME_BASE_MS, 1);
    conf.setInt(YarnConfiguration.CLIENT_FAILOVER_SLEEPTIME_MAX_MS, 1);
    conf.setInt(YarnConfiguration.CLIENT_FAILOVER_RETRIES, 0);
    conf.setInt(YarnConfiguration.CLIENT_FAILOVER_RETRIES_ON_SOCKET_TIMEOUTS, 0);
    // These would answer for an application that the ResourceManager has forgotten.
    conf.setBoolean(YarnConfiguration.TIMELINE_SERVICE_ENABLED, false);
    conf.setBoolean(YarnConfiguration.APPLICATION_HISTORY_ENABLED, false);
    return conf;
  }

  /** Names the ResourceManagers, as the site files do. */
  String address() throws Failure {
    String key = YarnConfiguration.RM_ADDRESS;
    if (!HAUtil.isHAEnabled(conf)) {
      String address = conf.getTrimmed(key, YarnConfiguration.DEFAULT_RM_ADDRESS);
      boolean unset = address.equals(YarnConfiguration.DEFAULT_RM_ADDRESS);
      return unset ? address + " (" + key + " is not set)" : address;
    }
    List<String> addresses = new ArrayList<>();
    Collection<String> ids = conf.getTrimmedStringCollection(YarnConfiguration.RM_HA_IDS);
    if (ids.isEmpty()) {
      throw new Failure("InvalidJob", YarnConfiguration.RM_HA_IDS + " is not set", null);
    }
    for (String id : ids) {
      String address = conf.getTrimmed(key + "." + id);
      String host = conf.getTrimmed(YarnConfiguration.RM_HOSTNAME + "." + id);
      if (address == null && host == null) {
        throw new Failure("InvalidJob", key + "." + id + " is not set", null);
      }
      addresses.add(address != null ? address : host + ":" + YarnConfiguration.DEFAULT_RM_PORT);
    }
    return String.join(", ", addresses);
  }

  /** Describes the cluster, and the application if id is not null. */
  View look(ApplicationId id) throws Exception {
    return ask(
        client -> {
          View view = new View();
          view.liveNodes = client.getYarnClusterMetrics().getNumActiveNodeManagers();
          try {
            view.application = id == null ? null : new Application(client.getApplicationReport(id));
          } catch (ApplicationNotFoundException unknown) {
            view.application = null;
          }
          return view;
        });
  }

  /** Returns the unfinished applications that have any of the tags. */
  List<Application> list(List<String> tags) throws Exception {
    EnumSet<YarnApplicationState> unfinished =
        EnumSet.complementOf(
            EnumSet.of(
                YarnApplicationState.FINISHED,
                YarnApplicationState.FAILED,
                YarnApplicationState.KILLED));
    List<Application> applications = new ArrayList<>();
    for (ApplicationReport report :
        ask(client -> client.getApplications(null, unfinished, new HashSet<>(tags)))) {
      applications.add(new Application(report));
    }
    return applications;
  }

  void kill(String id) throws Exception {
    ask(
        client -> {
          client.killApplication(ApplicationId.fromString(id), "Lifeboat no longer wants its output.");
          return null;
        });
  }

  private <T> T ask(Question<T> question) throws Exception {
    YarnClient asked = connect();
    try {
      return question.ask(asked);
    } catch (Exception e) {
      // A client resolves its address once, and a restarted server may have moved.
      disconnect(asked);
      Exception known = YarnErrors.classify(e);
      // A ResourceManager that answers with nonsense is of no more use than a silent one.
      throw known instanceof Failure
          ? known
          : new Failure(YarnErrors.UNAVAILABLE, YarnErrors.describe(e), null);
    }
  }

  private synchronized YarnClient connect() throws Failure {
    if (client == null) {
      YarnClient fresh = YarnClient.createYarnClient();
      try {
        fresh.init(new YarnConfiguration(conf));
        fresh.start();
      } catch (RuntimeException e) {
        // Nothing has been sent yet, so the fault is in the settings.
        throw new Failure("InvalidJob", YarnErrors.describe(e), null);
      }
      client = fresh;
    }
    return client;
  }

  private synchronized void disconnect(YarnClient used) {
    if (used != null && used == client) {
      client = null;
      used.stop();
    }
  }

  synchronized void close() {
    disconnect(client);
  }
}
