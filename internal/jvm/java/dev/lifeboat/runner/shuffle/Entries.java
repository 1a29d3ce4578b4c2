package dev.lifeboat.runner.shuffle;

/**
 * The form of a key and its values in {@link RecordGroups}. An entry is four words:
 *
 * <pre>
 * head, tail  a short key itself, or a long one's hash, and then its address and length
 * value       a short value itself, or one of {@link Chains}
 * tag         repeats:22 held:1 used:1 valueLength:4 keyLength:5 partition:31
 * </pre>
 *
 * A key gets a chain once it has a long value or a second one, and a long key always has one.
 */
final class Entries {
  static final int HEAD = 0;
  static final int TAIL = 1;
  static final int VALUE = 2;
  static final int TAG = 3;
  static final int WORDS = 4;

  /** The lengths that stand for a long key and for a chain. */
  static final int LONG_KEY = 2 * Long.BYTES + 1;
  static final int CHAINED = Long.BYTES + 1;

  private static final int KEY_LENGTH_SHIFT = 31;
  private static final int VALUE_LENGTH_SHIFT = 36;
  private static final int REPEATS_SHIFT = 42;
  private static final long USED = 1L << REPEATS_SHIFT - 2;
  static final long KEY_BITS = (1L << VALUE_LENGTH_SHIFT) - 1;
  /** No record's tag has this bit, so none matches an entry that has it. A chained entry keeps it for good. */
  static final long HELD = 1L << REPEATS_SHIFT - 1;
  static final long ONCE = 1L << REPEATS_SHIFT;
  /** A record must match all of a tag but the repeats. Their top bit counts too, which stops them from overflowing. */
  static final long MATCHED_BITS = Long.MIN_VALUE | ONCE - 1;

  private Entries() {}

  static long tag(int keyLength, int valueLength, int partition) {
    return USED | (long) valueLength << VALUE_LENGTH_SHIFT | (long) keyLength << KEY_LENGTH_SHIFT | partition;
  }

  static long chainedTag(long tag) {
    return tag(keyLength(tag), CHAINED, partition(tag)) | HELD;
  }

  static int partition(long tag) {
    return (int) tag & Integer.MAX_VALUE;
  }

  static int keyLength(long tag) {
    return (int) ((tag & KEY_BITS) >>> KEY_LENGTH_SHIFT);
  }

  static int valueLength(long tag) {
    return (int) ((tag & USED - 1) >>> VALUE_LENGTH_SHIFT);
  }

  static int repeats(long tag) {
    return (int) (tag >>> REPEATS_SHIFT);
  }

  static int hash(long head, long tail, long tag) {
    return (int) Words.mix(Words.mix(Words.mix(head + (tag & KEY_BITS)) + tail));
  }
}
