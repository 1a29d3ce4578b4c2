package dev.lifeboat.runner;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.KerberosInfo;
import org.apache.hadoop.security.SecurityInfo;
import org.apache.hadoop.security.token.TokenInfo;
import org.apache.hadoop.yarn.security.client.ClientToAMTokenSelector;

/**
 * Tells Hadoop's RPC client which token an application's master takes under Kerberos. Hadoop keeps
 * that fact in the master's own jar, which hadoop-client leaves out.
 */
public final class YarnMasterSecurity extends SecurityInfo {
  private static final String MASTER_PROTOCOL = "org.apache.hadoop.mapreduce.v2.api.MRClientProtocolPB";

  @TokenInfo(ClientToAMTokenSelector.class)
  private interface Master {}

  @Override
  public TokenInfo getTokenInfo(Class<?> protocol, Configuration conf) {
    return protocol.getName().equals(MASTER_PROTOCOL) ? Master.class.getAnnotation(TokenInfo.class) : null;
  }

  @Override
  public KerberosInfo getKerberosInfo(Class<?> protocol, Configuration conf) {
    return null;
  }
}
