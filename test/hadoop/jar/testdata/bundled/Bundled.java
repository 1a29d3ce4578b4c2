package bundled;

import java.sql.*;
import java.util.Properties;
import java.util.logging.Logger;

/** Lies in the application's lib folder. It is also a JDBC driver, which registers itself. */
public class Bundled implements Driver {
  static {
    try {
      DriverManager.registerDriver(new Bundled());
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  public static String mark(int value) {
    return value + "!";
  }

  public boolean acceptsURL(String url) { return url.startsWith("jdbc:bundled:"); }
  public Connection connect(String url, Properties info) { return null; }
  public DriverPropertyInfo[] getPropertyInfo(String url, Properties info) { return new DriverPropertyInfo[0]; }
  public int getMajorVersion() { return 1; }
  public int getMinorVersion() { return 0; }
  public boolean jdbcCompliant() { return false; }
  public Logger getParentLogger() { return Logger.getGlobal(); }
}
