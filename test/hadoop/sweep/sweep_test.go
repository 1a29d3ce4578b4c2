//go:build linux && hadoop

// Package sweep crosses engines, stores, output policies and failures.maxpercent
// with faults. Its one rule is that success means the right bytes, and failure means
// the old output or none.
package sweep

import (
	"flag"
	"fmt"
	"log"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/test/internal/disks"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
)

var (
	trials = flag.Int("sweep.trials", defaultTrials, "how many trials to run")
	first  = flag.Int("sweep.first", 0, "the number of the first trial")
	seed   = flag.Uint64("sweep.seed", 1, "the seed from which every trial's choices follow")

	group *servers.Group
)

// A road is a program on a store. Jars are not run on S3, where they need a connector
// that the tests lack and commit for themselves.
type road struct{ program, store string }

// roads take turns. Most are local and on the Go engine, where a trial costs least.
// Of 10,000 trials, 556 run a jar and 1,390 use HDFS or S3.
var roads = [36]road{
	{"jar", "local"}, {"jar", "hdfs"}, {"builtin", "hdfs"}, {"streaming", "hdfs"}, {"builtin", "s3"}, {"streaming", "s3"},
}

// jarMemory has room for two workers, or for none, so that tasks run in the driver's JVM.
var jarMemory = map[string]string{"jar": "512Mi", "small jar": "256Mi"}

func roadOf(trial int) road {
	switch r := roads[trial%len(roads)]; {
	case r == road{}:
		return road{[]string{"builtin", "streaming"}[trial%2], "local"}
	case r.program == "jar" && trial/len(roads)/len(faults)%2 == 1:
		return road{"small jar", r.store}
	default:
		return r
	}
}

func TestMain(m *testing.M) {
	disks.Isolate()
	var err error
	if group, err = servers.NewGroup(servers.Loopback); err != nil {
		log.Fatal(err)
	}
	defer group.Close()
	// Nothing of the machine's own may lead a trial to a real account.
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "AWS_") {
			os.Unsetenv(name)
		}
	}
	os.Setenv("AWS_CONFIG_FILE", os.DevNull)
	os.Setenv("AWS_SHARED_CREDENTIALS_FILE", os.DevNull)
	os.Setenv("AWS_EC2_METADATA_DISABLED", "true")
	os.Setenv("HADOOP_USER_NAME", "etl")
	m.Run()
}

func TestSuccessMeansTheRightBytes(t *testing.T) {
	world, outcomes := newWorld(t), map[string]int{}
	for number := *first; number < *first+*trials; number++ {
		road := roadOf(number)
		// Each road meets every fault in turn, and a short sample has every fault.
		fault := faults[(number+number/len(roads))%len(faults)]
		t.Run(fmt.Sprintf("%d %s %s %s", number, road.program, road.store, fault.name), func(t *testing.T) {
			duration := world.cleanDuration(t, road)
			trial := world.newTrial(t, road, rand.New(rand.NewPCG(*seed, uint64(number))))
			trial.vary()
			outcome := trial.run(fault, duration)
			t.Log(outcome)
			for _, kind := range []string{"fault " + fault.name, "program " + road.program, "store " + road.store} {
				outcomes[kind+": "+outcome]++
			}
		})
	}
	for _, outcome := range slices.Sorted(maps.Keys(outcomes)) {
		t.Logf("%s: %d", outcome, outcomes[outcome])
	}
}
