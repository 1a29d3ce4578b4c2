package dev.lifeboat.runner;

import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapRunner;
import org.apache.hadoop.mapred.lib.MultithreadedMapRunner;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.map.MultithreadedMapper;

/** Runs each map task on several threads, in the way that the job's API has for it. */
final class MapperThreads {
  private MapperThreads() {}

  static void apply(JobConf conf, int threads) throws Failure {
    if (threads <= 1) {
      return;
    }
    conf.setInt(MultithreadedMapper.NUM_THREADS, threads);
    if (conf.getUseNewMapper()) {
      String mapper = conf.get(MRJobConfig.MAP_CLASS_ATTR, Mapper.class.getName());
      if (!mapper.equals(MultithreadedMapper.class.getName())) {
        conf.set(MultithreadedMapper.MAP_CLASS, mapper);
        conf.set(MRJobConfig.MAP_CLASS_ATTR, MultithreadedMapper.class.getName());
      }
    } else if (conf.getMapRunnerClass() == MapRunner.class) {
      conf.setMapRunnerClass(MultithreadedMapRunner.class);
    } else if (conf.getMapRunnerClass() != MultithreadedMapRunner.class) {
      throw new Failure("Unsupported", "mapper threads would replace the job's own map runner, " + conf.getMapRunnerClass().getName(), null);
    }
  }
}
