package dev.lifeboat.runner;

import java.io.IOException;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.security.UserGroupInformation;

/** Decides who Hadoop's client is. */
final class Login {
  private static final int RENEWAL_CHECK_SECONDS = 5;

  private Login() {}

  static void logIn(Launch launch) throws Failure {
    if (!UserGroupInformation.isSecurityEnabled()) {
      try {
        UserGroupInformation.getLoginUser();
      } catch (IOException e) {
        // The uid has no passwd entry, as is usual in a pod.
        UserGroupInformation.setLoginUser(UserGroupInformation.createRemoteUser(launch.user));
      }
    } else if (!launch.principal.isEmpty()) {
      try {
        UserGroupInformation.loginUserFromKeytab(launch.principal, launch.keytab);
      } catch (IOException | RuntimeException e) {
        throw new Failure("LoginRefused", "Kerberos login as " + launch.principal + " failed: " + Failure.causeOf(e, null).message, e);
      }
      Executors.newSingleThreadScheduledExecutor(work -> Threads.daemon("lifeboat ticket renewal", work))
          .scheduleWithFixedDelay(Login::renew, RENEWAL_CHECK_SECONDS, RENEWAL_CHECK_SECONDS, TimeUnit.SECONDS);
    }
  }

  private static void renew() {
    try {
      UserGroupInformation.getLoginUser().checkTGTAndReloginFromKeytab();
    } catch (IOException e) {
      System.err.println("lifeboat: could not renew the Kerberos ticket, and will try again: " + e.getMessage());
    }
  }
}
