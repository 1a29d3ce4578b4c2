package dev.lifeboat.runner.release;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.util.NativeCodeLoader;
import org.apache.hadoop.util.VersionInfo;

/**
 * Holds what differs between the releases of Hadoop and of Java that the runner supports. All other
 * classes use only what every release has, which TestTheRunnerLinksAgainstEveryRelease checks.
 */
public final class Release {
  /** The releases on which {@link #hasKnownTasks} is true, for a message. */
  public static final String KNOWN = "2.10 and 3.1 to 3.5";

  private Release() {}

  /** Reports whether this Hadoop's private task classes are known to work as the runner expects. */
  public static boolean hasKnownTasks() {
    return VersionInfo.getVersion().matches("(2\\.10|3\\.[1-5])\\..*");
  }

  /**
   * Returns the answer to a task's report that lets it go on; any other would end the process. Hadoop 2
   * expects a boolean, and Hadoop 3 an AMFeedback.
   */
  public static Object carryOn(Class<?> answer) throws ReflectiveOperationException {
    if (answer.isPrimitive()) {
      return true;
    }
    Object feedback = answer.getConstructor().newInstance();
    answer.getMethod("setTaskFound", boolean.class).invoke(feedback, true);
    return feedback;
  }

  /** Returns the name of an entry in a listing. Its type is a class in Hadoop 2, and an interface in 3. */
  public static String nameOf(HdfsFileStatus entry) {
    return (String) call(HdfsFileStatus.class, "getLocalName", entry);
  }

  /** Returns HDFS's number for a file, or null on another store. Hadoop 2 leaves it out of a FileStatus. */
  public static Long fileId(FileSystem fs, FileStatus file) throws IOException {
    Object inHdfs = file;
    if (!(inHdfs instanceof HdfsFileStatus) && fs instanceof DistributedFileSystem) {
      inHdfs = ((DistributedFileSystem) fs).getClient().getFileInfo(file.getPath().toUri().getPath());
    }
    return inHdfs instanceof HdfsFileStatus ? (Long) call(HdfsFileStatus.class, "getFileId", inHdfs) : null;
  }

  /** Reports whether a folder allows snapshots. Hadoop 2 shows that only by the folder that would hold them. */
  public static boolean allowsSnapshots(FileSystem fs, FileStatus folder) throws IOException {
    Object allows = call(FileStatus.class, "isSnapshotEnabled", folder);
    return allows != null ? (Boolean) allows : fs.exists(new Path(folder.getPath(), ".snapshot"));
  }

  /** Returns when an ApplicationReport's master was launched, or 0. The client of Hadoop 3.1 cannot tell. */
  public static long launchTime(Object applicationReport) {
    Object time = call(applicationReport.getClass(), "getLaunchTime", applicationReport);
    return time == null ? 0 : (Long) time;
  }

  /** Returns the size of a task's container, for a job that has not set one. Hadoop 3 derives it from the heap. */
  public static int containerMegabytes(JobConf job, TaskType type) {
    Method derive = find(JobConf.class, "getMemoryRequired", TaskType.class);
    return derive == null ? MRJobConfig.DEFAULT_MAP_MEMORY_MB : (Integer) invoke(derive, job, type);
  }

  /** Reports whether Hadoop's ZStandardCodec, SnappyCodec or Lz4Codec needs a libhadoop that this machine lacks. */
  public static boolean lacksNativeCode(String codec) {
    boolean loaded = NativeCodeLoader.isNativeCodeLoaded();
    if (codec.equals("ZStandardCodec")) {
      return !loaded || !NativeCodeLoader.buildSupportsZstd();
    }
    // Hadoop 3.3.1 moved the other two to libraries of their own, and dropped this method.
    String hasSnappy = "buildSupportsSnappy";
    return find(NativeCodeLoader.class, hasSnappy) != null
        && (!loaded || codec.equals("SnappyCodec") && !(Boolean) call(NativeCodeLoader.class, hasSnappy, null));
  }

  /** Defines a class in the package of {@code neighbour}. Java 8 and its successors each allow a different way. */
  public static void defineBeside(Class<?> neighbour, byte[] code) throws ReflectiveOperationException {
    Method lookUpIn = find(MethodHandles.class, "privateLookupIn", Class.class, MethodHandles.Lookup.class);
    if (lookUpIn != null) {
      Object inPackage = lookUpIn.invoke(null, neighbour, MethodHandles.lookup());
      MethodHandles.Lookup.class.getMethod("defineClass", byte[].class).invoke(inPackage, (Object) code);
      return;
    }
    Method define = ClassLoader.class.getDeclaredMethod("defineClass", String.class, byte[].class, int.class, int.class);
    define.setAccessible(true);
    define.invoke(neighbour.getClassLoader(), null, code, 0, code.length);
  }

  /** Calls a getter. It returns null if this release has none of that name. */
  private static Object call(Class<?> type, String getter, Object target) {
    Method method = find(type, getter);
    return method == null ? null : invoke(method, target);
  }

  private static Object invoke(Method method, Object target, Object... arguments) {
    try {
      return method.invoke(target, arguments);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot call " + method, e);
    }
  }

  private static Method find(Class<?> type, String name, Class<?>... parameters) {
    try {
      return type.getMethod(name, parameters);
    } catch (NoSuchMethodException notInThisRelease) {
      return null;
    }
  }
}
