package jvm

// The bodies of the calls that run tasks. Each has a class with the same fields in the runner.

// scheduleRequest is LocalJob.Schedule. Its reply is the end of the job's tasks.
type scheduleRequest struct {
	ID              int
	JobFile         string
	DriverHeapBytes int64
}

// jobFile is JobFile.java.
type jobFile struct {
	JobID               string
	Properties          map[string]string
	ClassPath           []string
	Cache, SubmitFolder string
	Splits              []struct{ Location, Description string }
	InputVersion        string

	ReplacesHadoopClasses bool
}

// localProgress is LocalJob.Progress.
type localProgress struct {
	Maps        float64 `json:"maps"`
	Reduces     float64 `json:"reduces"`
	MapsDone    int     `json:"mapsDone"`
	ReducesDone int     `json:"reducesDone"`
	Counters    []count `json:"counters"`
}

// taskOrder is TaskOrder.java.
type taskOrder struct {
	ID            string     `json:"id"`
	Folder        string     `json:"folder"`
	BatchFile     string     `json:"batchFile"`
	MapOutputFile string     `json:"mapOutputFile"`
	SavedFiles    string     `json:"savedFiles,omitempty"`
	BufferBytes   int64      `json:"bufferBytes"`
	Isolate       bool       `json:"isolate"`
	Skip          [][2]int64 `json:"skip"`
	ProbeFile     string     `json:"probeFile,omitempty"`
}

// taskStatus is TaskTry.Status.
type taskStatus struct {
	Pulse, Records int64
	Progress       float64
	Counters       []count
	Where          string
	WaitsForAStore bool
}

// taskResult is TaskTry.Result.
type taskResult struct {
	Failure   *taskFailure
	Records   int64
	Counters  []count
	Batches   []int64
	MayResume bool
	Leftover  string
}

// taskFailure is TaskFailure.java.
type taskFailure struct {
	cause
	Trace           string
	ConcernsClasses bool
	ConcernsFiles   bool
}

// mapOutput is TaskTry.MapOutput: a map's file, and where its batches are in it.
type mapOutput struct {
	File    string  `json:"file"`
	Batches []int64 `json:"batches"`
}

// count is TaskCounters.Count.
type count struct {
	Group      string `json:"group"`
	GroupTitle string `json:"groupTitle"`
	Name       string `json:"name"`
	Title      string `json:"title"`
	Value      int64  `json:"value"`
}
