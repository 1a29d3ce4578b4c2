package org.apache.hadoop.io.compress;

/** Like {@link ZStandardCodec}, for the releases in which this codec needs libhadoop too. */
public class Lz4Codec extends io.airlift.compress.lz4.Lz4Codec {}
