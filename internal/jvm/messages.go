package jvm

import "github.com/lifeboat-mr/lifeboat/internal/report"

// The bodies of calls. Each has a class with the same fields in the runner.

// launch is Launch.java.
type launch struct {
	Jar           string              `json:"jar"`
	Args          []string            `json:"args"`
	InspectOnly   bool                `json:"inspectOnly"`
	MayUseYARN    bool                `json:"mayUseYarn"`
	Shipped       map[string][]string `json:"shipped"`
	LocalSettings map[string]string   `json:"localSettings"`
	Mappings      []mapping           `json:"mappings"`
	MapperThreads int64               `json:"mapperThreads"`
	Scratch       string              `json:"scratch"`
	CallerFolder  string              `json:"callerFolder"`
	User          string              `json:"user"`
	Principal     string              `json:"principal"`
	Keytab        string              `json:"keytab"`
}

type mapping struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// localPlan is LocalPlan.java.
type localPlan struct {
	ID                int               `json:"id"`
	Scratch           string            `json:"scratch"`
	Settings          map[string]string `json:"settings"`
	MapBufferBytes    int64             `json:"mapBufferBytes"`
	ReduceBufferBytes int64             `json:"reduceBufferBytes"`
	StockRunner       bool              `json:"stockRunner"`
	IsolateTasks      bool              `json:"isolateTasks"`

	// These are the most tasks that may run at once.
	mapWorkers, reduceWorkers int
}

// jobStart comes once the splits are known. Its reply is the job's end.
type jobStart struct {
	ID            int
	Maps, Reduces int
	InputBytes    int64
	// These are the driver's own settings, if it has any.
	MapParallelism, ReduceParallelism string
}

type jobProgress struct {
	ID                          int
	MapProgress, ReduceProgress float64
	MapsDone, ReducesDone       int
	Counters                    report.Counters
}

// cacheFolder holds a job's cache files. Its archives lie elsewhere, still packed.
type cacheFolder struct {
	Folder   string
	Archives []struct{ File, Name string }
}
