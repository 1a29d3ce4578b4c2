package dev.lifeboat.runner.shuffle;

import static dev.lifeboat.runner.shuffle.Entries.CHAINED;
import static dev.lifeboat.runner.shuffle.Entries.HEAD;
import static dev.lifeboat.runner.shuffle.Entries.HELD;
import static dev.lifeboat.runner.shuffle.Entries.KEY_BITS;
import static dev.lifeboat.runner.shuffle.Entries.LONG_KEY;
import static dev.lifeboat.runner.shuffle.Entries.MATCHED_BITS;
import static dev.lifeboat.runner.shuffle.Entries.ONCE;
import static dev.lifeboat.runner.shuffle.Entries.TAG;
import static dev.lifeboat.runner.shuffle.Entries.TAIL;
import static dev.lifeboat.runner.shuffle.Entries.VALUE;
import static dev.lifeboat.runner.shuffle.Entries.WORDS;
import static dev.lifeboat.runner.shuffle.Entries.keyLength;
import static dev.lifeboat.runner.shuffle.Entries.valueLength;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The buffer of a job with a combiner. A hash table of {@link Entries} finds a key that was seen before, so only
 * distinct keys are stored and sorted, and a value that equals the key's previous one just raises a count.
 * An item is where an entry starts.
 */
final class RecordGroups extends RecordBuffer {
  private static final int MIN_SLOTS = 1024;
  /** A table with this many slots for each key takes longer to clear than to grow again. */
  private static final long SPARSE = 64;

  private final Chains chains = new Chains(pages);
  private long[] entries = new long[WORDS * MIN_SLOTS];

  /** Where the search for each waiting record starts, and the records that did not repeat the entry there. */
  private final int[] homes = new int[WaitingRecords.MAX_WAITING];
  private final int[] missed = new int[WaitingRecords.MAX_WAITING];
  private final Run left = new Run();
  private final Run right = new Run();
  private final Bytes shortValue = new Bytes();

  /** Keeps the load at two thirds or less, with room for the records that wait. */
  private static int slotsFor(int items) {
    return Math.max(MIN_SLOTS, Integer.highestOneBit((items + WaitingRecords.MAX_WAITING) * 3));
  }

  /** The old table lives on while the new one is filled. */
  @Override
  long bytesFor(int items) {
    return (long) items * SortIndex.BYTES_PER_ITEM + (long) slotsFor(items) * WORDS * Long.BYTES * 3 / 2;
  }

  @Override
  void clear() {
    if (!isEmpty() && index.count() * SPARSE < entries.length / WORDS) {
      entries = new long[WORDS * MIN_SLOTS];
    } else if (!isEmpty()) {
      Arrays.fill(entries, 0);
    }
    left.keyArray = right.keyArray = null;
    super.clear();
  }

  /** Each step is a loop of its own with no branch to guess, so that all the records wait for memory together. */
  void addAll(PackedRecords<?, ?> from) {
    if (WORDS * slotsFor(index.count()) > entries.length) {
      grow();
    }
    findHomes(from.words, from.count);
    prefetchHomes(from.count);
    int misses = countRepeats(from.words, from.count);
    prefetchChains(misses);
    for (int i = 0; i < misses; i++) {
      add(from, missed[i]);
    }
  }

  private void findHomes(long[] records, int count) {
    for (int i = 0; i < count; i++) {
      homes[i] = home(records[WORDS * i + HEAD], records[WORDS * i + TAIL], records[WORDS * i + TAG]);
    }
  }

  private int home(long head, long tail, long tag) {
    return WORDS * Entries.hash(head, tail, tag) & entries.length - 1;
  }

  private int after(int entry) {
    return entry + WORDS & entries.length - 1;
  }

  private void prefetchHomes(int count) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += entries[homes[i] + HEAD] + entries[homes[i] + TAG];
    }
    prefetched += sum;
  }

  /**
   * Counts each record that repeats the entry at its home, and returns how many did not. A miss holds the entry,
   * so that the key's later records miss too, and its values stay in order.
   */
  private int countRepeats(long[] records, int count) {
    int misses = 0;
    for (int i = 0; i < count; i++) {
      int entry = homes[i];
      long tag = entries[entry + TAG];
      long difference = entries[entry + HEAD] ^ records[WORDS * i + HEAD] | entries[entry + TAIL] ^ records[WORDS * i + TAIL]
          | entries[entry + VALUE] ^ records[WORDS * i + VALUE] | (tag ^ records[WORDS * i + TAG]) & MATCHED_BITS;
      long ifMissed = (difference | -difference) >> Long.SIZE - 1;
      entries[entry + TAG] = tag + (ONCE & ~ifMissed) | HELD & ifMissed;
      missed[misses] = i;
      misses -= (int) ifMissed;
    }
    return misses;
  }

  /** Also lets go of the entries that misses held. */
  private void prefetchChains(int misses) {
    long sum = 0;
    for (int i = 0; i < misses; i++) {
      int entry = homes[missed[i]];
      sum += entries[after(entry) + TAG];
      if (valueLength(entries[entry + TAG]) == CHAINED) {
        sum += pages.touch(Chains.last(entries[entry + VALUE]), 0) + (hasLongKey(entry) ? pages.touch(keyAddress(entry), 0) : 0);
      } else {
        entries[entry + TAG] &= ~HELD;
      }
    }
    prefetched += sum;
  }

  private void add(PackedRecords<?, ?> from, int i) {
    int entry = homes[i];
    for (; entries[entry + TAG] != 0; entry = after(entry)) {
      if (hasKey(entry, from, i)) {
        addValue(entry, from, i);
        return;
      }
    }
    addEntry(entry, from, i);
  }

  private boolean hasKey(int entry, PackedRecords<?, ?> from, int i) {
    if (entries[entry + HEAD] != from.words[WORDS * i + HEAD] || ((entries[entry + TAG] ^ from.words[WORDS * i + TAG]) & KEY_BITS) != 0) {
      return false;
    } else if (!hasLongKey(entry)) {
      return entries[entry + TAIL] == from.words[WORDS * i + TAIL];
    }
    int key = keyAddress(entry);
    int length = from.serialized.keyLength(from.serializedAs[i]);
    return (int) entries[entry + TAIL] == length
        && Words.equal(pages.page(key), Pages.offset(key), from.serialized.bytes.words, from.serialized.keyAt(from.serializedAs[i]), length);
  }

  private void addEntry(int entry, PackedRecords<?, ?> from, int i) {
    long tag = from.words[WORDS * i + TAG];
    entries[entry + TAG] = tag + ONCE;
    entries[entry + HEAD] = from.words[WORDS * i + HEAD];
    entries[entry + TAIL] = from.words[WORDS * i + TAIL];
    entries[entry + VALUE] = from.words[WORDS * i + VALUE];
    if (keyLength(tag) == LONG_KEY || valueLength(tag) == CHAINED) {
      storeInPages(entry, from.serialized, from.serializedAs[i]);
    }
    long digit = order.digit(findKey(entry, left), left.keyAt, left.keyLength, 0);
    index.add(entry, deferredPartitions == 0 ? Entries.partition(tag)
        : DeferredPartitioner.partitionOf(left.keyArray, left.keyAt, left.keyLength, deferredPartitions), digit);
  }

  private void storeInPages(int entry, RecordSerializer<?, ?> from, int record) {
    if (hasLongKey(entry)) {
      int key = pages.allocate(from.keyLength(record));
      System.arraycopy(from.bytes.array, from.keyAt(record), pages.array(key), Pages.offset(key), from.keyLength(record));
      entries[entry + TAIL] = (long) key << Integer.SIZE | from.keyLength(record);
    }
    giveChain(entry, chains.start(from.bytes, from.valueAt(record), from.valueLength(record)));
  }

  private void addValue(int entry, PackedRecords<?, ?> from, int i) {
    long tag = entries[entry + TAG];
    long value = from.words[WORDS * i + VALUE];
    int length = valueLength(from.words[WORDS * i + TAG]);
    if (entries[entry + VALUE] == value && ((tag ^ from.words[WORDS * i + TAG]) & MATCHED_BITS) == 0) {
      entries[entry + TAG] += ONCE;
      return;
    } else if (valueLength(tag) != CHAINED) {
      giveChain(entry, chains.start(entries[entry + VALUE], valueLength(tag), Entries.repeats(tag)));
    }
    if (length == CHAINED) {
      int record = from.serializedAs[i];
      entries[entry + VALUE] = chains.append(entries[entry + VALUE], from.serialized.bytes, from.serialized.valueAt(record), from.serialized.valueLength(record));
    } else {
      shortValue.words.putLong(0, value);
      entries[entry + VALUE] = chains.append(entries[entry + VALUE], shortValue, 0, length);
    }
  }

  private void giveChain(int entry, long chain) {
    entries[entry + VALUE] = chain;
    entries[entry + TAG] = Entries.chainedTag(entries[entry + TAG]);
  }

  /** The keys that came first are usually the commonest, and so get their homes. */
  private void grow() {
    long[] old = entries;
    entries = new long[2 * old.length];
    for (int i = 0; i < index.count(); i++) {
      int was = index.item(i);
      int entry = home(old[was + HEAD], keyLength(old[was + TAG]) == LONG_KEY ? 0 : old[was + TAIL], old[was + TAG]);
      while (entries[entry + TAG] != 0) {
        entry = after(entry);
      }
      System.arraycopy(old, was, entries, entry, WORDS);
      index.replaceItem(i, entry);
    }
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
    if (position % SortIndex.READ_AHEAD == 0) {
      prefetch(position, Math.min(index.count(), position + SortIndex.READ_AHEAD));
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
      into.repeats = Entries.repeats(tag);
      into.valueLength = valueLength(tag);
      into.valueAt = 2 * Long.BYTES;
      into.valueArray = into.spelt.putLong(into.valueAt, entries[entry + VALUE]).array();
    }
  }

  @Override
  public void prefetch(int from, int to) {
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
