package dev.lifeboat.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Calls to and from the lifeboat process. channel.go describes the messages. */
final class Channel {
  /** Answers one kind of call, on a thread of its own that is interrupted if the caller gives up. */
  interface Handler<T> {
    Object handle(T request) throws Exception;
  }

  private static final class Message {
    long call;
    long reply;
    long cancel;
    String method;
    JsonElement body;
    Failure.Cause error;
  }

  private static final long POLL_MILLIS = 2;

  private final Gson gson = new Gson();
  private final OutputStream out;
  private final AtomicLong lastCall = new AtomicLong();
  private final Map<String, Handler<JsonElement>> handlers = new ConcurrentHashMap<>();
  private final Map<Long, CompletableFuture<Message>> awaited = new ConcurrentHashMap<>();
  private final Map<Long, Thread> answering = new ConcurrentHashMap<>();
  private volatile boolean exiting;

  Channel(InputStream in, OutputStream out) {
    this.out = out;
    Threads.daemon("lifeboat channel", () -> read(in)).start();
  }

  <T> void handle(String method, Class<T> requestType, Handler<T> handler) {
    handlers.put(method, body -> handler.handle(gson.fromJson(body, requestType)));
  }

  /** Waits for the reply even when interrupted, so that both sides agree on what has happened. */
  <T> T call(String method, Object request, Class<T> replyType) throws IOException {
    Message message = new Message();
    message.call = lastCall.incrementAndGet();
    message.method = method;
    message.body = gson.toJsonTree(request);
    CompletableFuture<Message> future = new CompletableFuture<>();
    awaited.put(message.call, future);
    send(message);
    Message reply = future.join();
    if (reply.error != null) {
      throw new Failure(reply.error.reason, reply.error.message, null);
    }
    return gson.fromJson(reply.body, replyType);
  }

  void call(String method, Object request) throws IOException {
    call(method, request, JsonElement.class);
  }

  /**
   * Makes a call from a shutdown hook. Java would put off its exit by 300 ms for a thread that is blocked in a
   * read, so from this reply on the channel is polled.
   */
  void callOnExit(String method, Object request) throws IOException {
    exiting = true;
    call(method, request);
  }

  /** Puts a warning in the log and the report, once. */
  void note(String text) throws IOException {
    call("note", text);
  }

  private void send(Message message) {
    byte[] line = (gson.toJson(message) + "\n").getBytes(UTF_8);
    try {
      synchronized (out) {
        out.write(line);
      }
    } catch (IOException e) {
      halt();
    }
  }

  private void read(InputStream in) {
    try {
      BufferedReader lines = new BufferedReader(new InputStreamReader(in, UTF_8));
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        dispatch(gson.fromJson(line, Message.class));
        while (exiting && !lines.ready()) {
          Thread.sleep(POLL_MILLIS);
        }
      }
    } catch (IOException | InterruptedException | RuntimeException | Error e) {
      e.printStackTrace();
    } finally {
      halt();
    }
  }

  private void dispatch(Message message) {
    if (message.reply != 0) {
      awaited.remove(message.reply).complete(message);
    } else if (message.cancel != 0) {
      Thread thread = answering.get(message.cancel);
      if (thread != null) {
        thread.interrupt();
      }
    } else {
      Thread thread = Threads.daemon("lifeboat " + message.method, () -> answer(message));
      answering.put(message.call, thread);
      thread.start();
    }
  }

  private void answer(Message call) {
    Message reply = new Message();
    reply.reply = call.call;
    try {
      reply.body = gson.toJsonTree(handlers.get(call.method).handle(call.body));
    } catch (Throwable e) {
      reply.error = Failure.causeOf(e, Failure.UNKNOWN);
    }
    answering.remove(call.call);
    send(reply);
  }

  /** Nothing may run, least of all publish, once the process that fences it has gone. */
  private static void halt() {
    Runtime.getRuntime().halt(1);
  }
}
