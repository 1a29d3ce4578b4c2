package dev.lifeboat.runner;

import com.google.gson.Gson;
import dev.lifeboat.runner.fs.MappedFileSystem;
import dev.lifeboat.runner.fs.PlainLocalFileSystem;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FsShell;
import org.apache.hadoop.util.ToolRunner;
import org.apache.hadoop.util.VersionInfo;

/** Runs one of Hadoop's tools that submit no job, with Lifeboat's login and path mappings. */
public final class Tool {
  /** The exit code of a tool that never ran. A script takes 1 from {@code fs -test} for an answer. */
  private static final int CANNOT_RUN = 126;

  private Tool() {}

  /** Takes the tool's class and then its arguments. The rest of its orders are in the environment. */
  public static void main(String[] words) throws Throwable {
    String[] args = Arrays.copyOfRange(words, 1, words.length);
    Launch launch = new Gson().fromJson(System.getenv("LIFEBOAT_TOOL"), Launch.class);
    try {
      Method main = Class.forName(words[0], false, Tool.class.getClassLoader()).getMethod("main", String[].class);
      if (main.getDeclaringClass() != VersionInfo.class) {
        Login.logIn(launch);
      }
      if (main.getDeclaringClass() == FsShell.class) {
        System.exit(runShell(launch, args));
      }
      main.invoke(null, (Object) args);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    } catch (ClassNotFoundException e) {
      refuse("Hadoop's class path lacks " + words[0] + ": add its jar to LIFEBOAT_HADOOP_CLASSPATH");
    } catch (Failure e) {
      refuse(e.getMessage());
    }
  }

  private static int runShell(Launch launch, String[] args) throws Exception {
    PlainLocalFileSystem.configure(launch.callerFolder, () -> false, launch.mappings);
    MappedFileSystem.configure(launch.mappings);
    Configuration conf = new Configuration();
    launch.localSettings.forEach(conf::set);
    FsShell shell = new FsShell(conf);
    try {
      return ToolRunner.run(shell, args);
    } finally {
      shell.close();
    }
  }

  private static void refuse(String why) {
    System.err.println("lifeboat: " + why);
    System.exit(CANNOT_RUN);
  }
}
