package dev.lifeboat.runner.fs;

import dev.lifeboat.runner.release.Release;
import java.io.Closeable;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.util.Arrays;
import org.apache.hadoop.fs.PathIsNotEmptyDirectoryException;
import org.apache.hadoop.hdfs.DFSClient;
import org.apache.hadoop.hdfs.protocol.ClientProtocol;
import org.apache.hadoop.hdfs.protocol.DirectoryListing;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;
import org.apache.hadoop.ipc.RPC;
import org.apache.hadoop.ipc.RemoteException;

/**
 * Stands between an HDFS client and its NameNode, and applies {@link Redirects} to every call. At this
 * depth one rule covers all of FileSystem and FileContext. The NameNode answers with names that are
 * relative to the path in the call, so the client puts the job's own path back by itself.
 */
public final class NameNodeCalls implements InvocationHandler, Closeable {
  private final ClientProtocol nameNode;
  private final String store;

  private NameNodeCalls(ClientProtocol nameNode, String store) {
    this.nameNode = nameNode;
    this.store = store;
  }

  /** Routes the calls of {@code client}, which serves {@code uri}, through this class. */
  public static void intercept(DFSClient client, URI uri) throws IOException {
    try {
      Field field = DFSClient.class.getDeclaredField("namenode");
      field.setAccessible(true);
      NameNodeCalls calls = new NameNodeCalls((ClientProtocol) field.get(client), Mapping.storeOf(uri));
      field.set(client, Proxy.newProxyInstance(ClientProtocol.class.getClassLoader(), new Class<?>[] {ClientProtocol.class}, calls));
    } catch (ReflectiveOperationException e) {
      throw new IOException("lifeboat does not know this release's HDFS client", e);
    }
  }

  @Override
  public Object invoke(Object proxy, Method method, Object[] args) throws Throwable {
    Object[] redirected = args == null ? null : Arrays.stream(args).map(this::redirect).toArray();
    NameNodeWait.begin(store);
    try {
      Object result = method.invoke(nameNode, redirected);
      return result instanceof DirectoryListing ? withoutMarkers((DirectoryListing) result) : result;
    } catch (InvocationTargetException e) {
      if (method.getName().equals("delete") && saysNotEmpty(e.getCause()) && looksEmpty((String) redirected[0])) {
        return nameNode.delete((String) redirected[0], true);
      }
      throw e.getCause();
    } finally {
      NameNodeWait.end();
    }
  }

  /** Of the protocol's strings, only paths start with a slash. */
  private Object redirect(Object argument) {
    if (argument instanceof String[]) {
      return Arrays.stream((String[]) argument).map(this::redirect).toArray(String[]::new);
    }
    boolean isPath = argument instanceof String && ((String) argument).startsWith("/");
    return isPath ? Redirects.apply(store, (String) argument) : argument;
  }

  private static DirectoryListing withoutMarkers(DirectoryListing listing) {
    HdfsFileStatus[] shown = Arrays.stream(listing.getPartialListing())
        .filter(entry -> !Redirects.hides(Release.nameOf(entry))).toArray(HdfsFileStatus[]::new);
    // The client asks for the next page by the last name on this one, so a page cannot be empty.
    return shown.length == 0 && listing.hasMore() ? listing : new DirectoryListing(shown, listing.getRemainingEntries());
  }

  private static boolean saysNotEmpty(Throwable e) {
    return e instanceof RemoteException && PathIsNotEmptyDirectoryException.class.getName().equals(((RemoteException) e).getClassName());
  }

  /** A folder that holds nothing but a marker can be deleted as the empty one that the job sees. */
  private boolean looksEmpty(String folder) throws IOException {
    DirectoryListing listing = nameNode.getListing(folder, HdfsFileStatus.EMPTY_NAME, false);
    return listing != null && withoutMarkers(listing).getPartialListing().length == 0;
  }

  @Override
  public void close() {
    RPC.stopProxy(nameNode);
  }
}
