"""A Luigi pipeline: a Streaming job counts words, and a jar counts the words of that."""
import os

import luigi
from luigi.contrib import hadoop, hadoop_jar, hdfs


class Text(luigi.ExternalTask):
    def output(self):
        return hdfs.HdfsTarget(os.environ['INPUT'])


class Count(hadoop.JobTask):
    n_reduce_tasks = 1

    def requires(self):
        return Text()

    def output(self):
        return hdfs.HdfsTarget(os.environ['WORK'] + '/counts')

    def mapper(self, line):
        for word in line.split():
            yield word, 1

    def reducer(self, word, counts):
        yield word, sum(counts)


class CountAgain(hadoop_jar.HadoopJarJobTask):
    def requires(self):
        return Count()

    def output(self):
        return hdfs.HdfsTarget(os.environ['WORK'] + '/again')

    def jar(self):
        return os.environ['WORDS_JAR']

    def args(self):
        return [os.environ['GATE'], self.input(), self.output()]
