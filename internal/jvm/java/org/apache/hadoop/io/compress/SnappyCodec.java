package org.apache.hadoop.io.compress;

/** Like {@link ZStandardCodec}, for the releases in which this codec needs libhadoop too. */
public class SnappyCodec extends io.airlift.compress.snappy.SnappyCodec {}
