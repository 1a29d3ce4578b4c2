package library;

/** Reaches tasks only through -libjars. */
public class Shipped {
  public static String clean(String name) {
    return name.toUpperCase();
  }
}
