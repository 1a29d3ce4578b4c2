package dev.lifeboat.runner;

import java.util.HashMap;
import java.util.Map;

/** The -D options of tasks that run in the driver's JVM, which are set only while those tasks run. */
final class SystemProperties {
  private final Map<String, String> before = new HashMap<>();

  /** Sets each NAME=VALUE. Null stands for none. */
  SystemProperties(String[] assignments) {
    for (int i = 0; assignments != null && i < assignments.length; i++) {
      String[] nameAndValue = assignments[i].split("=", 2);
      String old = System.setProperty(nameAndValue[0], nameAndValue.length > 1 ? nameAndValue[1] : "");
      if (!before.containsKey(nameAndValue[0])) {
        before.put(nameAndValue[0], old);
      }
    }
  }

  void restore() {
    before.forEach((name, value) -> {
      if (value == null) {
        System.clearProperty(name);
      } else {
        System.setProperty(name, value);
      }
    });
  }
}
