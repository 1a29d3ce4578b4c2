/**
 * Carries map output to reducers that run in any worker. Each map writes sorted, checksummed
 * batches, and each reducer merges its share of them where they lie: nothing is fetched or copied. Equal
 * keys stay in the order of the splits and then of their writing, whatever the memory or parallelism.
 */
package dev.lifeboat.runner.shuffle;
