package org.apache.hadoop.io.compress;

import io.airlift.compress.zstd.ZstdCodec;

/**
 * Takes the place of Hadoop's codec where libhadoop is missing. It needs this very name, which jobs
 * ask for and SequenceFiles record. hack/generate-runner keeps it off the class path until Codecs wants it.
 */
public class ZStandardCodec extends ZstdCodec {}
