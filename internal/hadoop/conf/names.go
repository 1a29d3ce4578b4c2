package conf

// Hadoop's properties that more than one package reads.
const (
	JobName           = "mapreduce.job.name"
	InputPaths        = "mapreduce.input.fileinputformat.inputdir"
	OutputPath        = "mapreduce.output.fileoutputformat.outputdir"
	Reducers          = "mapreduce.job.reduces"
	MapParallelism    = "mapreduce.local.map.tasks.maximum"
	ReduceParallelism = "mapreduce.local.reduce.tasks.maximum"
	TaskTimeout       = "mapreduce.task.timeout"
	CacheFiles        = "mapreduce.job.cache.files"
	CacheArchives     = "mapreduce.job.cache.archives"
	LibJars           = "tmpjars"
	DefaultFS         = "fs.defaultFS"
	// NewAPI is false for jobs that follow the org.apache.hadoop.mapred API,
	// whose splits and part names differ.
	NewAPI = "mapred.mapper.new-api"
)

// Lifeboat's own properties.
const (
	// Memory is the budget for the whole process tree, in bytes.
	Memory = "lifeboat.memory"
	// MapperThreads is how many threads share one mapper.
	MapperThreads = "lifeboat.mapper.threads"
	// ParallelismHalvings is how many times to halve both parallelisms: once
	// for each earlier attempt that ran out of memory.
	ParallelismHalvings = "lifeboat.parallelism.halvings"
	// DefaultCPUs and DefaultMemory (bytes) stand in for a missing cgroup limit.
	// In a pod they are the resource requests.
	DefaultCPUs   = "lifeboat.default.cpus"
	DefaultMemory = "lifeboat.default.memory"

	// ScratchDir is the folder for spills and working folders.
	ScratchDir = "lifeboat.scratch.dir"
	// Resume is true when the scratch folder outlives the attempt, so that
	// checkpoints are worth writing.
	Resume = "lifeboat.resume"

	// ProgramDigest stands for a program's code and arguments, so that a changed
	// one does not resume from the old one's checkpoints.
	ProgramDigest = "lifeboat.program.digest"
	// Driver is true for a Go program that may run several jobs, all of which a
	// retry runs again.
	Driver = "lifeboat.driver"

	// ResourceID is the UID of the MapReduceJob, if there is one.
	ResourceID = "lifeboat.resource.id"
	// RunID names the work. All attempts at it share the name.
	RunID = "lifeboat.run.id"
	// AttemptNumber counts a resource's pods from 1.
	AttemptNumber = "lifeboat.attempt"

	// OutputPolicy is ErrorIfExists, Replace or SkipIfComplete.
	OutputPolicy = "lifeboat.output.policy"
	// PersistentPaths, when set, lists the only local folders (comma-separated)
	// that outlive the process. Local output elsewhere is refused.
	PersistentPaths = "lifeboat.persistent.paths"
	// RetryPolicy is Always or BeforeStart.
	RetryPolicy = "lifeboat.retry.policy"
	// PathMappingPrefix, followed by "N.from" and "N.to" with N from 0, names
	// the path mappings.
	PathMappingPrefix = "lifeboat.path.mapping."
	// KerberosPrincipal logs in with the keytab file at KerberosKeytab.
	KerberosPrincipal = "lifeboat.kerberos.principal"
	KerberosKeytab    = "lifeboat.kerberos.keytab"
	// StorageWait is how long to wait for HDFS or S3, as a duration such as "5m".
	StorageWait = "lifeboat.storage.wait"
	// S3PartSize is the size of the pieces of an upload, and of each one's buffer.
	S3PartSize = "lifeboat.s3.part.size"
	// S3InstanceMetadata allows credentials from the EC2 instance metadata service.
	S3InstanceMetadata = "lifeboat.s3.instance.metadata"

	// Placement is Local, Auto or YARN.
	Placement = "lifeboat.placement"
	// FallbackAfter is how long YARN may be down, as a duration such as "60s".
	FallbackAfter = "lifeboat.fallback.after"
	// FallbackMaxInput is the largest input, in bytes, that a fallback takes.
	FallbackMaxInput = "lifeboat.fallback.max.input.size"
	// FallbackCause, when set, is why an earlier attempt of the run left YARN.
	// A run that has fallen back stays local.
	FallbackCause = "lifeboat.fallback.cause"

	// DryRun stops each job after its preflight.
	DryRun = "lifeboat.dry.run"
	// ReportFile receives the whole report, as JSON or HTML by its ending.
	ReportFile = "lifeboat.report.file"
	// ProgressAddress is the host:port on which to serve the live report.
	ProgressAddress = "lifeboat.progress.address"
	// TerminationFile receives the report cut to a termination message's size.
	TerminationFile = "lifeboat.termination.file"
)
