package org.apache.pig.org.roaringbitmap;

/** Pig's jar on Maven refers to this class but lacks it. Only a Bloom join would use it. */
public class RoaringBitmap {}
