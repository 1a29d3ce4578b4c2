package settings

import "github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"

// The properties that Lifeboat sets for itself, or names in its messages.
const (
	AttemptProperty         = "lifeboat.attempt"
	DefaultCPUsProperty     = "lifeboat.default.cpus"
	DefaultMemoryProperty   = "lifeboat.default.memory"
	DriverProperty          = "lifeboat.driver"
	FallbackCauseProperty   = "lifeboat.fallback.cause"
	FollowOnlyProperty      = "lifeboat.follow.only"
	HistoryProperty         = "lifeboat.history.uri"
	HalvingsProperty        = "lifeboat.parallelism.halvings"
	KeytabProperty          = "lifeboat.kerberos.keytab"
	MapperThreadsProperty   = "lifeboat.mapper.threads"
	MemoryProperty          = "lifeboat.memory"
	OutputMarkerProperty    = "lifeboat.output.marker"
	PersistentPathsProperty = "lifeboat.persistent.paths"
	ProgramDigestProperty   = "lifeboat.program.digest"
	ProgressAddressProperty = "lifeboat.progress.address"
	ReportFileProperty      = "lifeboat.report.file"
	ResourceIDProperty      = "lifeboat.resource.id"
	ResumeProperty          = "lifeboat.resume"
	RunIDProperty           = "lifeboat.run.id"
	ScratchProperty         = "lifeboat.scratch.dir"
	StagingProperty         = "lifeboat.output.staging"
	StandbyBarredProperty   = "lifeboat.standby.barred"
	StandbyCauseProperty    = "lifeboat.standby.cause"
	TerminationFileProperty = "lifeboat.termination.file"
)

// A Setting is one row of the table. Only Property, Help and Kind are required.
type Setting struct {
	// OldProperty is an earlier name that still works.
	Property, OldProperty string
	// Flag has no dashes. A flag beats -D, the site files and a driver.
	Flag string
	// Field is a path in a MapReduceJob's spec. If InRunHash, an edit to it starts a new run.
	Field     string
	InRunHash bool
	// Internal settings are for the operator, or Lifeboat itself, to set.
	Internal      bool
	Default, Help string
	Kind
}

// Table returns every setting but the path and standby mappings, which are lists.
func Table() []Setting { return new(Settings).table() }

func (s *Settings) table() []Setting {
	return []Setting{
		{Property: conf.MapParallelism, Flag: "map-parallelism", Field: "mapParallelism", Kind: count(&s.MapParallelism, 1),
			Help: "map tasks that run at once (default: the CPUs)"},
		{Property: conf.ReduceParallelism, Flag: "reduce-parallelism", Field: "reduceParallelism", Kind: count(&s.ReduceParallelism, 1),
			Help: "reduce tasks that run at once (default: the CPUs)"},
		{Property: MapperThreadsProperty, Flag: "mapper-threads", Field: "mapperThreads", InRunHash: true, Kind: count(&s.MapperThreads, 1),
			Help: "threads that share one mapper; not for streaming"},
		{Property: MemoryProperty, Flag: "memory", Kind: size(&s.Memory, 1), Help: "memory for the whole job, such as 512Mi"},
		{Property: ScratchProperty, Flag: "scratch", Kind: text(&s.ScratchDir, "DIR"), Help: "folder for spills and working folders"},
		{Property: RunIDProperty, Flag: "run-id", Kind: text(&s.RunID, "ID"),
			Help: "names the work, so that a second try knows the first; with --scratch it resumes"},
		{Property: "lifeboat.output.policy", Flag: "output-policy", Field: "outputPolicy", Default: ErrorIfExists,
			Kind: choice(&s.OutputPolicy, ErrorIfExists, Replace, SkipIfComplete), Help: "what to do when the output exists"},
		{Property: "lifeboat.retry.policy", Flag: "retry-policy", Field: "retryPolicy", Default: "Always",
			Kind: choice(&s.RetryPolicy, "Always", "BeforeStart"), Help: "BeforeStart never repeats work that has begun"},
		{Property: "lifeboat.placement", Flag: "placement", Field: "placement", Default: Local,
			Kind: choice(&s.Placement, Local, Auto, YARN), Help: "where tasks run; Auto is YARN while it is healthy"},
		{Property: "lifeboat.fallback.after", Flag: "fallback-after", Field: "fallback.afterSeconds", Default: "1m",
			Kind: duration(&s.FallbackAfter), Help: "how long YARN may be down before the job runs here"},
		{Property: "lifeboat.fallback.queued", Flag: "fallback-queued", Field: "fallback.queuedSeconds",
			Kind: duration(&s.FallbackQueued), Help: "how long a healthy but full YARN is waited for (default: --fallback-after)"},
		{Property: "lifeboat.fallback.max.input.size", Flag: "fallback-max-input", Field: "fallback.maxInputSize",
			Kind: size(&s.FallbackMaxInput, 0), Help: "the largest input that a fallback takes"},
		{Property: "lifeboat.dry.run", Flag: "dry-run", Kind: truth(&s.DryRun), Help: "check the job and print its plan, but run nothing"},
		{Property: ReportFileProperty, Flag: "report", Kind: text(&s.ReportFile, "FILE"),
			Help: "write the result as JSON, or as a page if FILE ends in .html"},
		{Property: HistoryProperty, Flag: "history", Field: "history.uri", Kind: text(&s.History, "URI"),
			Help: "folder that keeps each attempt's log and report"},

		{Property: ProgressAddressProperty, Kind: text(&s.ProgressAddress, "HOST:PORT"), Help: "where to serve the live report"},
		{Property: ResumeProperty, Kind: truth(&s.Resume), Help: "write checkpoints; --scratch with --run-id turns it on"},
		{Property: StagingProperty, OldProperty: "lifeboat.java.staging", Default: "true", Kind: truth(&s.Staging),
			Help: "false writes straight to the output, so a failed attempt can leave part of it"},
		{Property: OutputMarkerProperty, Default: MarkerFile, Kind: choice(&s.OutputMarker, MarkerFile, MarkerAttribute, Auto),
			Help: "how an output records the run that wrote it: in an empty file or an extended attribute; Auto is the attribute where the store has them"},
		{Property: "lifeboat.kerberos.principal", Field: "hadoop.kerberos.principal", Kind: text(&s.Principal, "NAME"), Help: "who logs in"},
		{Property: KeytabProperty, Kind: text(&s.Keytab, "FILE"), Help: "the principal's keytab"},
		{Property: "lifeboat.storage.wait", Default: "5m", Kind: duration(&s.StorageWait),
			Help: "how long to wait for HDFS or S3; the default outlasts a failover, and ends before a task times out"},
		{Property: "lifeboat.s3.part.size", Default: "8Mi", Kind: size(&s.S3PartSize, 0), Help: "the size of an upload's pieces, from 5Mi to 5Gi"},
		{Property: "lifeboat.s3.instance.metadata", Kind: truth(&s.S3InstanceMetadata), Help: "allow credentials from EC2's instance metadata"},
		{Property: "lifeboat.shipping.max.size", Default: "16Gi", Kind: size(&s.MaxShippedBytes, 0),
			Help: "the most that shipped files may unpack to; a large Python environment takes about half the default"},
		{Property: "lifeboat.shipping.max.entries", Default: "500000", Kind: count(&s.MaxShippedEntries, 0), Help: "the same, in files and folders"},
		{Property: "lifeboat.java.opts", Kind: text(&s.JavaOptions, "OPTIONS"), Help: "more options for the JVM, separated by spaces"},
		{Property: "lifeboat.java.isolate.tasks", Default: "true", Kind: truth(&s.IsolateTasks), Help: "false lets tasks share the driver's classes"},
		{Property: "lifeboat.java.reuse.workers", Default: "true", Kind: truth(&s.ReuseWorkers), Help: "false starts a new JVM for every task"},
		{Property: "lifeboat.java.stock.runner", Kind: truth(&s.StockRunner), Help: "run tasks on Hadoop's LocalJobRunner"},

		{Property: ResourceIDProperty, Internal: true, Kind: text(&s.ResourceID, "UID"), Help: "the MapReduceJob that the pod belongs to"},
		{Property: AttemptProperty, Internal: true, Kind: count(&s.AttemptNumber, 0), Help: "counts a resource's pods from 1"},
		{Property: HalvingsProperty, Internal: true, Kind: count(&s.Halvings, 0), Help: "halves the parallelism once for each attempt that ran out of memory"},
		{Property: DefaultCPUsProperty, Internal: true, Kind: count(&s.DefaultCPUs, 1), Help: "the pod's CPUs"},
		{Property: DefaultMemoryProperty, Internal: true, Kind: size(&s.DefaultMemory, 1), Help: "the pod's memory, where no cgroup limits it"},
		{Property: PersistentPathsProperty, Internal: true, Kind: paths(&s.PersistentPaths), Help: "the only local folders that outlive the pod"},
		{Property: FallbackCauseProperty, Internal: true, Kind: text(&s.FallbackCause, "TEXT"), Help: "why an earlier attempt left YARN, so that the run stays local"},
		{Property: FollowOnlyProperty, Internal: true, Kind: truth(&s.FollowOnly), Help: "the pod is too small to run tasks, so a fallback ends the attempt"},
		{Property: StandbyCauseProperty, Internal: true, Kind: text(&s.StandbyCause, "TEXT"), Help: "why an earlier attempt chose the standby copy, so that the run stays on it"},
		{Property: StandbyBarredProperty, Internal: true, Kind: truth(&s.StandbyBarred), Help: "the run may have published on HDFS, so it does not switch"},
		{Property: TerminationFileProperty, Internal: true, Kind: text(&s.TerminationFile, "FILE"), Help: "receives the report, cut to a termination message's size"},
		{Property: ProgramDigestProperty, Internal: true, Kind: text(&s.ProgramDigest, "TEXT"), Help: "keeps a changed program from resuming the old one's work"},
		{Property: DriverProperty, Internal: true, Kind: truth(&s.IsDriver), Help: "the program may run several jobs, all of which a retry runs again"},
	}
}
