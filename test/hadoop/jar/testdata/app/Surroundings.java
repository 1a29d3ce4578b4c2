package app;

import java.io.File;
import java.net.URL;
import java.util.Locale;

/** Prints what a driver sees of its launcher: the system properties that its arguments name, and more. */
public class Surroundings {
  public static void main(String[] properties) throws Exception {
    for (String name : properties) {
      System.out.println(name + "=" + System.getProperty(name));
    }
    System.out.println("variable=" + System.getenv("FROM_SITE"));
    System.out.println("locale=" + Locale.getDefault());
    URL own = Surroundings.class.getResource("Surroundings.class");
    System.out.println("unpacked=" + (own.getProtocol().equals("file") && new File(own.toURI()).isFile()));
    // A library of Hadoop's has a resource of this name too.
    URL contested = Surroundings.class.getResource("/META-INF/maven/com.google.code.gson/gson/pom.properties");
    System.out.println("mine first=" + contested.toString().contains("mine.jar"));
  }
}
