package dev.lifeboat.runner.shuffle;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The buffer of a job with a combiner. A hash table finds the entry of a key that was seen before, so only
 * distinct keys are stored and sorted, and a value that equals the key's previous one just raises a count.
 *
 * <p>An entry is four words, and an item is where they start:
 *
 * <pre>
 * head, tail  a short key itself, or a long one's hash, and then its address and length
 * value       a short value itself, or one of {@link Chains}
 * tag         repeats:23 held:1 valueLength:4 keyLength:5 partition:31
 * </pre>
 *
 * A key gets a chain once it has a long value or a second one, and a long key always has one.
 */
final class RecordGroups extends RecordBuffer {
  private static final int HEAD = 0;
  private static final int TAIL = 1;
  private static final int VALUE = 2;
  private static final int TAG = 3;
  private static final int WORDS = 4;

  private static final int KEY_LENGTH_SHIFT = 31;
  private static final int VALUE_LENGTH_SHIFT = 36;
  private static final int REPEATS_SHIFT = 41;
  private static final long KEY_BITS = (1L << VALUE_LENGTH_SHIFT) - 1;
  /** The lengths that stand for a long key and for a chain. */
  private static final int LONG_KEY = 2 * Long.BYTES + 1;
  private static final int CHAINED = Long.BYTES + 1;
  /** No record's tag has this bit, so none matches an entry that has it. A chained entry keeps it for good. */
  private static final long HELD = 1L << REPEATS_SHIFT - 1;
  private static final long ONCE = 1L << REPEATS_SHIFT;
  /** A record must match all of a tag but the repeats. Their top bit counts too, which stops them from overflowing. */
  private static final long MATCHED_BITS = Long.MIN_VALUE | ONCE - 1;

  private static final int ENTRY_BITS = 24;
  private static final int ENTRY_MASK = (1 << ENTRY_BITS) - 1;
  private static final int MIN_SLOTS = 1024;
  /** A table with this many slots for each key takes longer to clear than to grow again. */
  private static final long SPARSE = 256;

  private final Chains chains = new Chains(pages);
  /** In the order in which their keys first came. The first is no key's, and stands for none. */
  private long[] entries = new long[WORDS * MIN_SLOTS];
  private int used = WORDS;
  /** A slot is a byte of a key's hash above its entry's number, or 0. */
  private int[] table = new int[MIN_SLOTS];

  /** The waiting records in the form of entries, their hashes, the entries that may be theirs, and those that were not. */
  private final long[] waiting = new long[WORDS * RecordSerializer.MAX_WAITING];
  private final int[] hashes = new int[RecordSerializer.MAX_WAITING];
  private final int[] likely = new int[RecordSerializer.MAX_WAITING];
  private final int[] missed = new int[RecordSerializer.MAX_WAITING];
  private final Run left = new Run();
  private final Run right = new Run();

  RecordGroups() {
    entries[TAG] = HELD;
  }

  @Override
  int bytesPerItem() {
    return SortIndex.BYTES_PER_ITEM + WORDS * Long.BYTES * 3 / 2 + 4 * Integer.BYTES;
  }

  @Override
  void clear() {
    if (!isEmpty() && index.count() * SPARSE < table.length) {
      table = new int[MIN_SLOTS];
    } else if (!isEmpty()) {
      Arrays.fill(table, 0);
    }
    used = WORDS;
    left.keyArray = right.keyArray = null;
    super.clear();
  }

  /** Each step is a loop of its own with no branch to guess, so that all the records wait for memory together. */
  @Override
  void addAll(RecordSerializer<?, ?> from) {
    pack(from);
    guessEntries(from.count);
    int misses = countRepeats(from.count);
    prefetchChains(misses);
    for (int i = 0; i < misses; i++) {
      add(from, missed[i]);
    }
  }

  private void pack(RecordSerializer<?, ?> from) {
    ByteBuffer bytes = from.bytes.words;
    for (int i = 0; i < from.count; i++) {
      int at = from.keyAt(i);
      int keyLength = from.keyLength(i);
      int valueLength = from.valueLength(i);
      boolean isLong = keyLength >= LONG_KEY;
      long head = isLong ? Words.hash(bytes, at, keyLength) : Words.firstBytes(bytes.getLong(at), Math.min(keyLength, Long.BYTES));
      long tail = isLong ? 0 : Words.firstBytes(bytes.getLong(at + Long.BYTES), Math.max(0, keyLength - Long.BYTES));
      long tag = (long) Math.min(valueLength, CHAINED) << VALUE_LENGTH_SHIFT | (long) Math.min(keyLength, LONG_KEY) << KEY_LENGTH_SHIFT | from.partitions[i];
      waiting[WORDS * i + HEAD] = head;
      waiting[WORDS * i + TAIL] = tail;
      waiting[WORDS * i + VALUE] = Words.firstBytes(bytes.getLong(at + keyLength), Math.min(valueLength, Long.BYTES));
      waiting[WORDS * i + TAG] = tag;
      hashes[i] = hash(head, tail, tag);
    }
  }

  private static int hash(long head, long tail, long tag) {
    return (int) Words.mix(Words.mix(Words.mix(head + (tag & KEY_BITS)) + tail));
  }

  private void guessEntries(int count) {
    for (int i = 0; i < count; i++) {
      likely[i] = table[hashes[i] & table.length - 1];
    }
    for (int i = 0; i < count; i++) {
      int first = entryIn(likely[i], hashes[i]);
      likely[i] = first | entryIn(table[hashes[i] + 1 & table.length - 1], hashes[i]) & first - 1 >> Integer.SIZE - 1;
    }
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += entries[likely[i] + HEAD] + entries[likely[i] + TAG];
    }
    prefetched += sum;
  }

  /** Returns 0 if the slot is empty, or is that of a key with another hash. */
  private static int entryIn(int slot, int hash) {
    return WORDS * (slot & ENTRY_MASK & ((slot ^ hash) >>> ENTRY_BITS) - 1 >> Integer.SIZE - 1);
  }

  /**
   * Counts each record that repeats its likely entry, and returns how many did not. A miss holds the entry,
   * so that the key's later records miss too, and its values stay in order.
   */
  private int countRepeats(int count) {
    int misses = 0;
    for (int i = 0; i < count; i++) {
      int entry = likely[i];
      long tag = entries[entry + TAG];
      long difference = entries[entry + HEAD] ^ waiting[WORDS * i + HEAD] | entries[entry + TAIL] ^ waiting[WORDS * i + TAIL]
          | entries[entry + VALUE] ^ waiting[WORDS * i + VALUE] | (tag ^ waiting[WORDS * i + TAG]) & MATCHED_BITS;
      long ifMissed = (difference | -difference) >> Long.SIZE - 1;
      entries[entry + TAG] = tag + (ONCE & ~ifMissed) | HELD & ifMissed;
      missed[misses] = i;
      misses -= (int) ifMissed;
    }
    return misses;
  }

  /** Also lets go of the entries that misses held. */
  private void prefetchChains(int misses) {
    int sum = 0;
    for (int i = 0; i < misses; i++) {
      int entry = likely[missed[i]];
      if (valueLength(entries[entry + TAG]) == CHAINED) {
        sum += pages.touch(Chains.last(entries[entry + VALUE]), 0) + (hasLongKey(entry) ? pages.touch(keyAddress(entry), 0) : 0);
      } else if (entry != 0) {
        entries[entry + TAG] &= ~HELD;
      }
    }
    prefetched += sum;
  }

  private void add(RecordSerializer<?, ?> from, int i) {
    int slot = hashes[i] & table.length - 1;
    for (; table[slot] != 0; slot = slot + 1 & table.length - 1) {
      int entry = entryIn(table[slot], hashes[i]);
      if (entry != 0 && hasKey(entry, from, i)) {
        addValue(entry, from, i);
        return;
      }
    }
    table[slot] = hashes[i] & ~ENTRY_MASK | addEntry(from, i) / WORDS;
    if (index.count() * 2 > table.length) {
      growTable();
    }
  }

  private boolean hasKey(int entry, RecordSerializer<?, ?> from, int i) {
    if (entries[entry + HEAD] != waiting[WORDS * i + HEAD] || ((entries[entry + TAG] ^ waiting[WORDS * i + TAG]) & KEY_BITS) != 0) {
      return false;
    } else if (!hasLongKey(entry)) {
      return entries[entry + TAIL] == waiting[WORDS * i + TAIL];
    }
    int key = keyAddress(entry);
    return (int) entries[entry + TAIL] == from.keyLength(i) && Words.equal(pages.page(key), Pages.offset(key), from.bytes.words, from.keyAt(i), from.keyLength(i));
  }

  private int addEntry(RecordSerializer<?, ?> from, int i) {
    if (used == entries.length) {
      entries = Arrays.copyOf(entries, (used + used / 2) / WORDS * WORDS);
    }
    int entry = used;
    used += WORDS;
    System.arraycopy(waiting, WORDS * i, entries, entry, WORDS);
    entries[entry + TAG] += ONCE;
    if (hasLongKey(entry)) {
      int key = pages.allocate(from.keyLength(i));
      System.arraycopy(from.bytes.array, from.keyAt(i), pages.array(key), Pages.offset(key), from.keyLength(i));
      entries[entry + TAIL] = (long) key << Integer.SIZE | from.keyLength(i);
    }
    if (hasLongKey(entry) || from.valueLength(i) >= CHAINED) {
      giveChain(entry, chains.start(from.bytes, from.valueAt(i), from.valueLength(i)));
    }
    index.add(entry, from.partitions[i], order.digit(from.bytes.words, from.keyAt(i), from.keyLength(i), 0));
    return entry;
  }

  private void addValue(int entry, RecordSerializer<?, ?> from, int i) {
    long tag = entries[entry + TAG];
    if (entries[entry + VALUE] == waiting[WORDS * i + VALUE] && ((tag ^ waiting[WORDS * i + TAG]) & MATCHED_BITS) == 0) {
      entries[entry + TAG] += ONCE;
      return;
    } else if (valueLength(tag) != CHAINED) {
      giveChain(entry, chains.start(entries[entry + VALUE], valueLength(tag), (int) (tag >>> REPEATS_SHIFT)));
    }
    entries[entry + VALUE] = chains.append(entries[entry + VALUE], from.bytes, from.valueAt(i), from.valueLength(i));
  }

  private void giveChain(int entry, long chain) {
    entries[entry + VALUE] = chain;
    entries[entry + TAG] = entries[entry + TAG] & KEY_BITS | (long) CHAINED << VALUE_LENGTH_SHIFT | HELD;
  }

  /** The keys that came first are usually the commonest, and so get the slots that are tried first. */
  private void growTable() {
    table = new int[table.length * 2];
    for (int entry = WORDS; entry < used; entry += WORDS) {
      int hash = hash(entries[entry + HEAD], hasLongKey(entry) ? 0 : entries[entry + TAIL], entries[entry + TAG]);
      int slot = hash & table.length - 1;
      while (table[slot] != 0) {
        slot = slot + 1 & table.length - 1;
      }
      table[slot] = hash & ~ENTRY_MASK | entry / WORDS;
    }
  }

  private static int keyLength(long tag) {
    return (int) ((tag & KEY_BITS) >>> KEY_LENGTH_SHIFT);
  }

  private static int valueLength(long tag) {
    return (int) ((tag & HELD - 1) >>> VALUE_LENGTH_SHIFT);
  }

  private boolean hasLongKey(int entry) {
    return keyLength(entries[entry + TAG]) == LONG_KEY;
  }

  private int keyAddress(int entry) {
    return (int) (entries[entry + TAIL] >>> Integer.SIZE);
  }

  @Override
  public long digit(int entry, int depth) {
    return order.digit(findKey(entry, left), left.keyAt, left.keyLength, depth);
  }

  @Override
  public int compare(int a, int b) {
    findKey(a, left);
    findKey(b, right);
    return order.compare(left.keyArray, left.keyAt, left.keyLength, right.keyArray, right.keyAt, right.keyLength);
  }

  private ByteBuffer findKey(int entry, Run into) {
    boolean isLong = hasLongKey(entry);
    ByteBuffer key = isLong ? pages.page(keyAddress(entry)) : into.spelt.putLong(0, entries[entry + HEAD]).putLong(Long.BYTES, entries[entry + TAIL]);
    into.keyArray = key.array();
    into.keyAt = isLong ? Pages.offset(keyAddress(entry)) : 0;
    into.keyLength = isLong ? (int) entries[entry + TAIL] : keyLength(entries[entry + TAG]);
    return key;
  }

  /** Finds the run that follows {@code run}, unless that would be of the sorted key at {@code end}. The two may be one object. */
  boolean findNext(Run run, int end, Run into) {
    if (run.nextAddress != Chains.NO_RUN) {
      find(run.position, run.nextAddress, into);
    } else if (run.position + 1 < end) {
      findFirst(run.position + 1, into);
    } else {
      return false;
    }
    return true;
  }

  /** Finds the first run of a sorted key. */
  void findFirst(int position, Run into) {
    if (position % READ_AHEAD == 0) {
      prefetchEntries(position, Math.min(index.count(), position + READ_AHEAD));
    }
    find(position, Chains.first(entries[index.item(position) + VALUE]), into);
  }

  /** {@code address} counts only if the key has a chain. */
  void find(int position, int address, Run into) {
    int entry = index.item(position);
    long tag = entries[entry + TAG];
    findKey(entry, into);
    into.position = position;
    into.address = address;
    if (valueLength(tag) == CHAINED) {
      chains.findValue(address, into);
    } else {
      into.nextAddress = Chains.NO_RUN;
      into.repeats = (int) (tag >>> REPEATS_SHIFT);
      into.valueLength = valueLength(tag);
      into.valueAt = 2 * Long.BYTES;
      into.valueArray = into.spelt.putLong(into.valueAt, entries[entry + VALUE]).array();
    }
  }

  private void prefetchEntries(int from, int to) {
    long sum = 0;
    for (int i = from; i < to; i++) {
      sum += entries[index.item(i) + HEAD] + entries[index.item(i) + TAG];
    }
    for (int i = from; i < to; i++) {
      int entry = index.item(i);
      if (valueLength(entries[entry + TAG]) == CHAINED) {
        sum += pages.touch(Chains.first(entries[entry + VALUE]), 0);
      }
    }
    prefetched += sum;
  }
}
