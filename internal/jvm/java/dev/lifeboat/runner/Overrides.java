package dev.lifeboat.runner;

import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** Changes to a driver's configuration that it must not see afterwards. Null stands for unset. */
final class Overrides {
  private final Configuration conf;
  private final Map<String, String> before = new HashMap<>();

  Overrides(Configuration conf) {
    this.conf = conf;
  }

  void set(String name, String value) {
    before.put(name, conf.getRaw(name));
    put(name, value);
  }

  void undo() {
    before.forEach(this::put);
    before.clear();
  }

  private void put(String name, String value) {
    if (value == null) {
      conf.unset(name);
    } else {
      conf.set(name, value);
    }
  }
}
