package dev.lifeboat.runner.shuffle;

/**
 * Keeps values in the order in which they came, as chains of runs. A run is three ints (the next run, its
 * repeats and its length) and then its value. A chain is the address of its first run above that of its last.
 */
final class Chains {
  static final int NO_RUN = -1;

  private static final int NEXT = 0;
  private static final int REPEATS = 4;
  private static final int LENGTH = 8;
  private static final int HEADER = 12;

  private final Pages pages;

  Chains(Pages pages) {
    this.pages = pages;
  }

  static int first(long chain) {
    return (int) (chain >>> Integer.SIZE);
  }

  static int last(long chain) {
    return (int) chain;
  }

  private static long of(int first, int last) {
    return (long) first << Integer.SIZE | last;
  }

  long start(Bytes value, int at, int length) {
    int run = newRun(value, at, length);
    return of(run, run);
  }

  /** Starts a chain with a value that is the first bytes of a word. */
  long start(long word, int length, int repeats) {
    int run = newRun(length, repeats);
    // The word may reach past the run, but nothing lies there yet.
    pages.page(run).putLong(Pages.offset(run) + HEADER, word);
    return of(run, run);
  }

  /** Returns the chain with one more value. */
  long append(long chain, Bytes value, int at, int length) {
    int last = last(chain);
    int repeats = pages.getInt(last, REPEATS);
    if (pages.getInt(last, LENGTH) == length && repeats < Integer.MAX_VALUE
        && Words.equal(pages.page(last), Pages.offset(last) + HEADER, value.words, at, length)) {
      pages.putInt(last, REPEATS, repeats + 1);
      return chain;
    }
    int run = newRun(value, at, length);
    pages.putInt(last, NEXT, run);
    return of(first(chain), run);
  }

  private int newRun(Bytes value, int at, int length) {
    int run = newRun(length, 1);
    System.arraycopy(value.array, at, pages.array(run), Pages.offset(run) + HEADER, length);
    return run;
  }

  private int newRun(int length, int repeats) {
    int run = pages.allocate(HEADER + length);
    pages.putInt(run, NEXT, NO_RUN);
    pages.putInt(run, REPEATS, repeats);
    pages.putInt(run, LENGTH, length);
    return run;
  }

  void findValue(int run, Run into) {
    into.nextAddress = pages.getInt(run, NEXT);
    into.repeats = pages.getInt(run, REPEATS);
    into.valueLength = pages.getInt(run, LENGTH);
    into.valueArray = pages.array(run);
    into.valueAt = Pages.offset(run) + HEADER;
  }
}
