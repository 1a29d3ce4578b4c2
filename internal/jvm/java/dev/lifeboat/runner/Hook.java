package dev.lifeboat.runner;

import java.io.IOException;
import java.net.InetSocketAddress;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Cluster;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.mapreduce.protocol.ClientProtocolProvider;

/**
 * Takes every job, whichever framework its driver asks for. Hadoop moves on to its own providers when
 * one throws, which would run the job unfenced, so nothing here can fail: the work is in Protocol.
 */
public final class Hook extends ClientProtocolProvider {
  /** Marks the configuration of a job that lifeboat itself sends to YARN. */
  static final String STEP_ASIDE = "lifeboat.hook.step.aside";

  private static volatile Session session;
  private static volatile boolean consulted;

  /** Hadoop reads its list of providers once, so proving it here holds for the whole run. */
  static void install(Session installed) throws IOException {
    session = installed;
    Configuration probe = new Configuration(false);
    probe.set("mapreduce.framework.name", "local");
    new Cluster(probe).close();
    if (!consulted) {
      throw new Failure("Unsupported", "this Hadoop client does not let lifeboat take over its jobs, so the driver was not started", null);
    }
  }

  @Override
  public ClientProtocol create(Configuration conf) {
    consulted = true;
    return session == null || "true".equals(conf.getRaw(STEP_ASIDE)) ? null : new Protocol(session, conf);
  }

  @Override
  public ClientProtocol create(InetSocketAddress address, Configuration conf) {
    return create(conf);
  }

  @Override
  public void close(ClientProtocol protocol) {}
}
