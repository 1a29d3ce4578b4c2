"""Counts how many words occur once, twice and so on. Its second step can wait or fail."""
import os
import sys
import time

from mrjob.job import MRJob
from mrjob.step import MRStep


class Often(MRJob):
    def split(self, _, line):
        self.increment_counter('often', 'lines')
        for word in line.split():
            yield word, 1

    def add(self, key, counts):
        yield key, sum(counts)

    def wait_on_yarn(self):
        gate = os.environ['GATE']
        if 'CONTAINER_ID' in os.environ:
            open(gate + '.reached', 'w').close()
            while not os.path.exists(gate):
                time.sleep(0.1)

    def flip(self, word, count):
        if word == os.environ.get('BAD_WORD'):
            raise ValueError('no use for ' + word)
        yield count, 1

    def steps(self):
        return [
            MRStep(mapper=self.split, combiner=self.add, reducer=self.add),
            MRStep(mapper_init=self.wait_on_yarn, mapper=self.flip, reducer=self.add),
        ]


if __name__ == '__main__':
    Often(sys.argv[1:]).execute()
