import java.io.DataInputStream;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Linkage JAR: prints each class, field and method that the jar refers to and the class path lacks, and
 * each abstract method that its classes leave out. The JVM would only find these when it reached them.
 */
public class Linkage {
  private static final int UTF8 = 1, LONG = 5, DOUBLE = 6, CLASS = 7, STRING = 8, FIELD = 9, METHOD = 10, INTERFACE_METHOD = 11,
      METHOD_HANDLE = 15, METHOD_TYPE = 16;
  private static final ClassLoader LOADER = Linkage.class.getClassLoader();

  private final String name;
  private final int[] tags, first, second;
  private final String[] texts;

  public static void main(String[] args) throws Exception {
    int references = 0;
    try (ZipFile jar = new ZipFile(args[0])) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().endsWith(".class")) {
          references += new Linkage(entry.getName().replace(".class", ""), new DataInputStream(jar.getInputStream(entry))).check();
        }
      }
    }
    System.out.println(references + " references");
  }

  /** Reads the constant pool of a class file. */
  private Linkage(String name, DataInputStream in) throws IOException {
    this.name = name;
    in.readLong();
    tags = new int[in.readUnsignedShort()];
    first = new int[tags.length];
    second = new int[tags.length];
    texts = new String[tags.length];
    for (int i = 1; i < tags.length; i++) {
      int tag = tags[i] = in.readUnsignedByte();
      if (tag == UTF8) {
        texts[i] = in.readUTF();
      } else if (tag == LONG || tag == DOUBLE) {
        in.readLong();
        i++;
      } else {
        first[i] = tag == METHOD_HANDLE ? in.readUnsignedByte() : in.readUnsignedShort();
        second[i] = tag == CLASS || tag == STRING || tag == METHOD_TYPE ? 0 : in.readUnsignedShort();
      }
    }
  }

  private int check() throws ClassNotFoundException {
    int references = 0;
    for (int i = 1; i < tags.length; i++) {
      try {
        if (tags[i] == CLASS) {
          load(texts[first[i]]);
        } else if (tags[i] == FIELD || tags[i] == METHOD || tags[i] == INTERFACE_METHOD) {
          references++;
          checkMember(tags[i], load(texts[first[first[i]]]), texts[first[second[i]]], texts[second[second[i]]]);
        }
      } catch (ClassNotFoundException | LinkageError e) {
        System.out.println(name + ": " + e);
      }
    }
    Class<?> own = load(name);
    for (Method method : own.getMethods()) {
      if (Modifier.isAbstract(method.getModifiers()) && !Modifier.isAbstract(own.getModifiers())) {
        System.out.println(name + " leaves out " + method);
      }
    }
    return references;
  }

  private static void checkMember(int tag, Class<?> owner, String member, String descriptor) {
    if (tag != FIELD && owner.isInterface() != (tag == INTERFACE_METHOD)) {
      throw new IncompatibleClassChangeError(owner.toString());
    }
    if (!membersOf(owner).contains(member + descriptor) && !membersOf(Object.class).contains(member + descriptor)) {
      throw new IncompatibleClassChangeError(owner.getName() + " has no " + member + descriptor);
    }
  }

  private static List<String> membersOf(Class<?> type) {
    List<String> members = new ArrayList<>();
    for (Field field : type.getDeclaredFields()) {
      members.add(field.getName() + MethodType.methodType(field.getType()).toMethodDescriptorString().substring(2));
    }
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      members.add("<init>" + MethodType.methodType(void.class, constructor.getParameterTypes()).toMethodDescriptorString());
    }
    for (Method method : type.getDeclaredMethods()) {
      members.add(method.getName() + MethodType.methodType(method.getReturnType(), method.getParameterTypes()).toMethodDescriptorString());
    }
    List<Class<?>> parents = new ArrayList<>();
    Collections.addAll(parents, type.getInterfaces());
    if (type.getSuperclass() != null) {
      parents.add(type.getSuperclass());
    }
    parents.forEach(parent -> membersOf(parent).stream().filter(member -> !member.startsWith("<init>")).forEach(members::add));
    return members;
  }

  private static Class<?> load(String internalName) throws ClassNotFoundException {
    return Class.forName(internalName.replace('/', '.'), false, LOADER);
  }
}
