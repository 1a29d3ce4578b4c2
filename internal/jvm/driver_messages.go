package jvm

// The bodies of the calls in driver.go and staging.go. Each has a class with the same fields in the runner.

// jobDescription comes first, as the driver calls submit.
type jobDescription struct {
	ID     int
	Name   string
	Output string
	Inputs []string
	// CopyTarget is set for DistCp, whose output holds only its log.
	CopyTarget string
	// User and Secure say how the driver is logged in.
	User   string
	Secure bool
}

// outputFacts follows, for a job whose output may be staged.
type outputFacts struct {
	ID int
	// Entries are what the output holds. FormatAccepts is true if the folder
	// exists, and the job's output format would write into it as it is.
	Entries       []outputEntry
	FormatAccepts bool
	// Redirectable is true if the job reaches its output through a file system that obeys Redirects.java.
	Redirectable bool
	// FollowsProperty is true if the job's committer is known to write wherever the output property says.
	FollowsProperty bool
	MarksSuccess    bool
}

type outputEntry struct {
	Name string
	// MillisAfterStart is when the entry last changed, counted from the start of the driver.
	MillisAfterStart int64
	IsCacheFile      bool
}

// moreOutputs lists the other folders that the job's output format has checked.
type moreOutputs struct {
	ID      int
	Outputs []string
}

// redirection is the request in Outputs.java.
type redirection struct {
	ID       int                `json:"id"`
	Folders  []redirectedFolder `json:"folders"`
	Property string             `json:"property"`
}

type redirectedFolder struct {
	Name     string   `json:"name"`
	Resolved string   `json:"resolved"`
	Staging  string   `json:"staging"`
	Keep     []string `json:"keep"`
}
