package v1alpha1

import "k8s.io/apimachinery/pkg/api/resource"

// MapReduceJobSpec says what to run, and how.
//
// +kubebuilder:validation:XValidation:rule="[has(self.streaming), has(self.builtin), has(self.jar), has(self.program), has(self.script)].exists_one(x, x)",message="set exactly one of streaming, builtin, jar and program, or else script"
// +kubebuilder:validation:XValidation:rule="!has(self.jar) || !(has(self.input) || has(self.output) || has(self.reducers))",message="input, output and reducers are not for jars, whose drivers decide them: use jar.args"
// +kubebuilder:validation:XValidation:rule="!has(self.script) || !(has(self.input) || has(self.output) || has(self.reducers))",message="input, output and reducers are not for scripts, whose commands decide them: use script.command"
// +kubebuilder:validation:XValidation:rule="!has(self.script) || !(has(self.files) || has(self.archives)) || !has(self.pod) || !has(self.pod.workingDir)",message="a script with files or archives runs in a new folder that holds them, so leave out pod.workingDir"
// +kubebuilder:validation:XValidation:rule="!(has(self.streaming) || has(self.builtin) || has(self.program) && has(self.input)) || has(self.output)",message="output is required",fieldPath=".output",reason=FieldValueRequired
// +kubebuilder:validation:XValidation:rule="!(has(self.streaming) || has(self.builtin) && self.builtin.name != 'teragen') || has(self.input)",message="input is required",fieldPath=".input",reason=FieldValueRequired
// +kubebuilder:validation:XValidation:rule="!(has(self.builtin) && self.builtin.name == 'teragen' && has(self.input))",message="teragen takes no input",fieldPath=".input"
// +kubebuilder:validation:XValidation:rule="!(has(self.streaming) && has(self.mapperThreads))",message="mapperThreads is not for streaming, whose mapper is a process: raise mapParallelism",fieldPath=".mapperThreads"
// +kubebuilder:validation:XValidation:rule="!has(self.placement) || self.placement == 'Local' || has(self.streaming) || has(self.jar) || has(self.script)",message="only streaming jobs and jars can run on YARN, alone or in a script",fieldPath=".placement"
// +kubebuilder:validation:XValidation:rule="!has(self.fallback) || (has(self.placement) ? self.placement != 'Local' : !has(self.builtin) && !has(self.program))",message="fallback needs placement Auto or YARN",fieldPath=".fallback"
// +kubebuilder:validation:XValidation:rule="!has(self.fallback) || !has(self.fallback.resources) || self.retryPolicy != 'BeforeStart'",message="the larger pod starts the work again, which retryPolicy BeforeStart forbids: put these in pod.resources",fieldPath=".fallback.resources"
// +kubebuilder:validation:XValidation:rule="!has(self.fallback) || !has(self.fallback.resources) || !has(self.script) || has(self.script.repeatable) && self.script.repeatable",message="the larger pod starts the script again, so it must be repeatable: otherwise put these in pod.resources",fieldPath=".fallback.resources"
// +kubebuilder:validation:XValidation:rule="!has(self.hadoop) || !has(self.hadoop.standbyMappings) || size(self.hadoop.standbyMappings) == 0 || !has(self.placement) || self.placement != 'YARN'",message="tasks on YARN cannot use a standby copy: set placement to Auto or Local",fieldPath=".hadoop.standbyMappings"
// +kubebuilder:validation:XValidation:rule="!has(self.libJars) || has(self.streaming) || has(self.jar) || has(self.script)",message="libJars is for streaming jobs and jars, alone or in a script",fieldPath=".libJars"
// +kubebuilder:validation:XValidation:rule="!has(self.conf) || !has(self.reducers) || !('mapreduce.job.reduces' in self.conf || 'mapred.reduce.tasks' in self.conf)",message="mapreduce.job.reduces (or mapred.reduce.tasks) repeats the field reducers",fieldPath=".conf"
// +kubebuilder:validation:XValidation:rule="!has(self.conf) || !has(self.input) || !('mapreduce.input.fileinputformat.inputdir' in self.conf || 'mapred.input.dir' in self.conf)",message="mapreduce.input.fileinputformat.inputdir (or mapred.input.dir) repeats the field input",fieldPath=".conf"
// +kubebuilder:validation:XValidation:rule="!has(self.conf) || !has(self.output) || !('mapreduce.output.fileoutputformat.outputdir' in self.conf || 'mapred.output.dir' in self.conf)",message="mapreduce.output.fileoutputformat.outputdir (or mapred.output.dir) repeats the field output",fieldPath=".conf"
// +kubebuilder:validation:XValidation:rule="!has(self.conf) || !has(self.mapParallelism) || !('mapreduce.local.map.tasks.maximum' in self.conf)",message="mapreduce.local.map.tasks.maximum repeats the field mapParallelism",fieldPath=".conf"
// +kubebuilder:validation:XValidation:rule="!has(self.conf) || !has(self.reduceParallelism) || !('mapreduce.local.reduce.tasks.maximum' in self.conf)",message="mapreduce.local.reduce.tasks.maximum repeats the field reduceParallelism",fieldPath=".conf"
type MapReduceJobSpec struct {
	// Streaming runs a Hadoop Streaming job.
	// +optional
	Streaming *Streaming `json:"streaming,omitempty"`
	// Builtin runs one of Lifeboat's own programs.
	// +optional
	Builtin *Builtin `json:"builtin,omitempty"`
	// Jar runs the driver in a Hadoop job jar.
	// +optional
	Jar *Jar `json:"jar,omitempty"`
	// Program runs a Go binary in pod.image that calls executor.Main.
	// +optional
	Program *Program `json:"program,omitempty"`
	// Script runs a command that calls hadoop, as lifeboat exec does.
	// +optional
	Script *Script `json:"script,omitempty"`

	// Input lists files, folders or globs, on file:, hdfs: or s3a:.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=1000
	// +kubebuilder:validation:items:MinLength=1
	// +kubebuilder:validation:items:MaxLength=4096
	// +listType=atomic
	// +optional
	Input []string `json:"input,omitempty"`
	// Output is the folder to write. A file: output must be on a persistent volume.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=4096
	// +optional
	Output string `json:"output,omitempty"`
	// OutputPolicy says what to do when the output exists: fail, replace it once
	// the new output is whole, or succeed at once if it holds _SUCCESS.
	// +kubebuilder:default=ErrorIfExists
	// +optional
	OutputPolicy OutputPolicy `json:"outputPolicy,omitempty"`
	// Reducers is the number of reduce tasks, and so of part files. 0 makes a
	// map-only job. Unset means Hadoop's default.
	// +kubebuilder:validation:Minimum=0
	// +optional
	Reducers *int32 `json:"reducers,omitempty"`

	// MapParallelism is how many map tasks run at once. Unset means the
	// driver's own setting, else the pod's CPU limit, else its request, else 2.
	// +kubebuilder:validation:Minimum=1
	// +optional
	MapParallelism *int32 `json:"mapParallelism,omitempty"`
	// ReduceParallelism is how many reduce tasks run at once. Its default is
	// found as that of mapParallelism is.
	// +kubebuilder:validation:Minimum=1
	// +optional
	ReduceParallelism *int32 `json:"reduceParallelism,omitempty"`
	// MapperThreads is how many threads share one mapper, as with Hadoop's
	// MultithreadedMapRunner. The mapper must be safe for that.
	// +kubebuilder:validation:Minimum=1
	// +optional
	MapperThreads *int32 `json:"mapperThreads,omitempty"`

	// Conf holds Hadoop properties, as -D does. Values are strings, so quote
	// "true" and "4". Write a secret as ${env.NAME}, with NAME in pod.env.
	// +kubebuilder:validation:MaxProperties=1000
	// +kubebuilder:validation:XValidation:rule="self.all(k, k.matches('^[^=[:space:]]+$'))",message="a property's name cannot be empty or hold = or white space"
	// +kubebuilder:validation:XValidation:rule="self.all(k, !k.matches('^lifeboat[.](mapper[.]threads$|output[.]policy$|retry[.]policy$|placement$|fallback[.]|path[.]mapping[.]|standby[.]|history[.]|kerberos[.]|scratch[.]dir$|resume$)'))",message="a lifeboat.* property repeats a field: use mapperThreads, outputPolicy, retryPolicy, placement, fallback, hadoop, history or scratch"
	// +kubebuilder:validation:XValidation:rule="self.all(k, !k.matches('^lifeboat[.](run[.]id|resource[.]id|attempt|parallelism[.]halvings|default[.](cpus|memory)|persistent[.]paths|progress[.]address|termination[.]file|follow[.]only|dry[.]run)$'))",message="only the operator may set the lifeboat.* properties for run, resource, attempt, parallelism.halvings, default, persistent.paths, progress, termination, follow.only and dry.run"
	// +optional
	Conf map[string]string `json:"conf,omitempty"`

	// Files are placed in each task's working folder, as -files does. With
	// a script they are placed in the script's own instead, as are archives.
	// +kubebuilder:validation:MaxItems=100
	// +listType=atomic
	// +optional
	Files []FileSource `json:"files,omitempty"`
	// Archives are unpacked in each task's working folder, as -archives does.
	// +kubebuilder:validation:MaxItems=100
	// +listType=atomic
	// +optional
	Archives []FileSource `json:"archives,omitempty"`
	// LibJars are added to the class path, as -libjars does.
	// +kubebuilder:validation:MaxItems=500
	// +listType=atomic
	// +optional
	LibJars []FileSource `json:"libJars,omitempty"`

	// ClassName is the MapReduceClass that supplies what this job leaves unset.
	// Unset means the class "default", if the namespace has one.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$`
	// +optional
	ClassName string `json:"className,omitempty"`
	// WaitFor holds the job back until some paths exist.
	// +optional
	WaitFor *WaitFor `json:"waitFor,omitempty"`

	// Placement says where tasks run: in the pod (Local), on the Hadoop cluster
	// (YARN), or on the cluster while it is healthy and in the pod when not (Auto).
	// Unset means the class's, else Local.
	// +optional
	Placement Placement `json:"placement,omitempty"`
	// Fallback says when YARN counts as down, and what the pod may take over.
	// +optional
	Fallback *Fallback `json:"fallback,omitempty"`
	// Hadoop connects the job to a Hadoop cluster.
	// +optional
	Hadoop *Hadoop `json:"hadoop,omitempty"`
	// Scratch is the disk space for spills and working folders.
	// +optional
	Scratch *Scratch `json:"scratch,omitempty"`
	// History keeps each attempt's log and report after its pod has gone.
	// +optional
	History *History `json:"history,omitempty"`

	// BackoffLimit is how many failed attempts are tried again. A failure that
	// no retry cures, such as a missing input, ends the job at once. An outage
	// of HDFS, S3 or YARN does not count.
	// +kubebuilder:default=2
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=1000
	// +optional
	BackoffLimit *int32 `json:"backoffLimit,omitempty"`
	// DisruptionLimit is how many evicted, preempted or deleted pods are
	// replaced. They do not count against backoffLimit.
	// +kubebuilder:default=10
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=1000
	// +optional
	DisruptionLimit *int32 `json:"disruptionLimit,omitempty"`
	// RetryPolicy BeforeStart is for jobs with effects outside their output: no
	// task, attempt or fallback then repeats work that may have begun.
	// +kubebuilder:default=Always
	// +optional
	RetryPolicy RetryPolicy `json:"retryPolicy,omitempty"`
	// StartDeadlineSeconds is how long an attempt's pod may take to start, or
	// the cluster may refuse to create it, before the job fails. Time in Kueue's
	// queue, or waiting for room in a ResourceQuota, does not count.
	// +kubebuilder:default=600
	// +kubebuilder:validation:Minimum=1
	// +optional
	StartDeadlineSeconds *int32 `json:"startDeadlineSeconds,omitempty"`
	// ActiveDeadlineSeconds is how long the run may take, waits and retries
	// included, before the job fails. Resuming a suspended job starts the clock
	// again. Unset means no limit, but an outage is then waited out for 24 hours.
	// +kubebuilder:validation:Minimum=1
	// +optional
	ActiveDeadlineSeconds *int32 `json:"activeDeadlineSeconds,omitempty"`
	// PodTTLSecondsAfterFinished deletes a finished job's pods, and so their
	// logs, after this long. The job itself is kept. Unset keeps the pods.
	// +kubebuilder:validation:Minimum=0
	// +optional
	PodTTLSecondsAfterFinished *int32 `json:"podTTLSecondsAfterFinished,omitempty"`
	// TTLSecondsAfterFinished deletes the job and its pods this long after it has
	// finished. Its output stays. A GitOps sync would create and run it again.
	// +kubebuilder:validation:Minimum=0
	// +optional
	TTLSecondsAfterFinished *int32 `json:"ttlSecondsAfterFinished,omitempty"`
	// Suspend stops the running pod, and starts no other until it is false again.
	// +optional
	Suspend bool `json:"suspend,omitempty"`
	// Rerun runs the same work again whenever it changes. Any text will do.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	Rerun string `json:"rerun,omitempty"`

	// Pod shapes the pod that runs the job.
	// +optional
	Pod Pod `json:"pod,omitzero"`
}

// Streaming holds the options of a Hadoop Streaming job.
type Streaming struct {
	// Mapper is a command or a Java class, as for -mapper. Unset is the identity.
	// +optional
	Mapper string `json:"mapper,omitempty"`
	// Combiner is a command or a Java class, as for -combiner.
	// +optional
	Combiner string `json:"combiner,omitempty"`
	// Reducer is a command, a Java class, NONE or aggregate, as for -reducer.
	// +optional
	Reducer string `json:"reducer,omitempty"`
	// InputFormat is a Java class, as for -inputformat.
	// +optional
	InputFormat string `json:"inputFormat,omitempty"`
	// OutputFormat is a Java class, as for -outputformat.
	// +optional
	OutputFormat string `json:"outputFormat,omitempty"`
	// Partitioner is a Java class, as for -partitioner.
	// +optional
	Partitioner string `json:"partitioner,omitempty"`
	// Env holds variables for the commands, as -cmdenv does. Hadoop cuts a value
	// at its first space, and so does Lifeboat: pod.env keeps spaces.
	// +kubebuilder:validation:MaxProperties=1000
	// +kubebuilder:validation:XValidation:rule="self.all(k, k.matches('^[^=[:space:]]+$'))",message="a variable's name cannot be empty or hold = or white space"
	// +optional
	Env map[string]string `json:"env,omitempty"`
	// Args holds Streaming options that have no field, such as -lazyOutput.
	// +listType=atomic
	// +optional
	Args []string `json:"args,omitempty"`
}

// Builtin names one of Lifeboat's own programs.
//
// +kubebuilder:validation:XValidation:rule="self.name != 'grep' || has(self.args) && size(self.args) in [1, 2]",message="grep takes an expression and, optionally, a group",fieldPath=".args"
// +kubebuilder:validation:XValidation:rule="self.name != 'teragen' || has(self.args) && size(self.args) == 1",message="teragen takes the number of rows",fieldPath=".args"
// +kubebuilder:validation:XValidation:rule="self.name in ['grep', 'teragen'] || !has(self.args) || size(self.args) == 0",message="only grep and teragen take args: paths go in input and output, and properties in conf",fieldPath=".args"
type Builtin struct {
	// Name is the program.
	// +kubebuilder:validation:Enum=wordcount;grep;teragen;terasort;teravalidate
	// +required
	Name string `json:"name"`
	// Args holds the arguments other than the paths: the expression and
	// optional group for grep, and the number of rows for teragen.
	// +listType=atomic
	// +optional
	Args []string `json:"args,omitempty"`
}

// Jar names a Hadoop job jar and its driver.
type Jar struct {
	// URI is where the jar is: a path in the pod, or on hdfs: or s3a:.
	// +kubebuilder:validation:Pattern=`^[^-]`
	// +required
	URI string `json:"uri"`
	// MainClass is the driver. Leave it out when the jar's manifest names one.
	// +optional
	MainClass string `json:"mainClass,omitempty"`
	// Args holds the driver's arguments.
	// +listType=atomic
	// +optional
	Args []string `json:"args,omitempty"`
}

// Program names a Go binary that calls executor.Main.
type Program struct {
	// Command starts the binary. The job's settings are added to it as flags,
	// followed by input and output.
	// +kubebuilder:validation:MinItems=1
	// +listType=atomic
	// +required
	Command []string `json:"command"`
}

// Script names a command that calls hadoop, hdfs, mapred or yarn.
type Script struct {
	// Command is the program and its arguments. No shell reads it. It starts in
	// a folder that holds files and archives, if the job has any.
	// +kubebuilder:validation:MinItems=1
	// +listType=atomic
	// +required
	Command []string `json:"command"`
	// Repeatable lets another pod run the script again from its start. Without
	// it a script that has begun is not retried, since it may have moved or
	// loaded data. Its tasks retry and fall back either way.
	// +optional
	Repeatable bool `json:"repeatable,omitempty"`
}

// OutputPolicy says what to do when the output exists.
// +kubebuilder:validation:Enum=ErrorIfExists;Replace;SkipIfComplete
type OutputPolicy string

// The output policies.
const (
	OutputErrorIfExists  OutputPolicy = "ErrorIfExists"
	OutputReplace        OutputPolicy = "Replace"
	OutputSkipIfComplete OutputPolicy = "SkipIfComplete"
)

// Placement says where tasks run.
// +kubebuilder:validation:Enum=Local;Auto;YARN
type Placement string

// The placements.
const (
	PlacementLocal Placement = "Local"
	PlacementAuto  Placement = "Auto"
	PlacementYARN  Placement = "YARN"
)

// RetryPolicy says which work may be repeated.
// +kubebuilder:validation:Enum=Always;BeforeStart
type RetryPolicy string

// The retry policies.
const (
	RetryAlways      RetryPolicy = "Always"
	RetryBeforeStart RetryPolicy = "BeforeStart"
)

// FileSource names files to ship to the tasks.
//
// +kubebuilder:validation:XValidation:rule="has(self.configMapRef) != has(self.uri)",message="set exactly one of configMapRef and uri"
type FileSource struct {
	// ConfigMapRef ships every key of a ConfigMap as a file of that name.
	// +optional
	ConfigMapRef *ConfigMapReference `json:"configMapRef,omitempty"`
	// URI is a path in the pod, or on hdfs: or s3a:. End it with #name to give
	// it another name in the working folder. As in Hadoop, it holds no comma.
	// +kubebuilder:validation:Pattern=`^[^,]+$`
	// +optional
	URI string `json:"uri,omitempty"`
}

// ConfigMapReference names a ConfigMap in the job's namespace.
type ConfigMapReference struct {
	// Name is the ConfigMap's name.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$`
	// +required
	Name string `json:"name"`
}

// Fallback says when YARN counts as down, and what the pod may take over.
type Fallback struct {
	// AfterSeconds is how long YARN may be down, in total, before Auto runs the
	// job in the pod and YARN ends the attempt. It is also how long HDFS may be
	// down before hadoop.standbyMappings apply. Unset means 60.
	// +kubebuilder:validation:Minimum=1
	// +optional
	AfterSeconds *int32 `json:"afterSeconds,omitempty"`
	// QueuedSeconds is how long a healthy but full YARN is waited for. Unset
	// means afterSeconds.
	// +kubebuilder:validation:Minimum=1
	// +optional
	QueuedSeconds *int32 `json:"queuedSeconds,omitempty"`
	// MaxInputSize is the largest input that the pod takes over. A larger job
	// fails with its measured size. Unset means no limit.
	// +optional
	MaxInputSize *resource.Quantity `json:"maxInputSize,omitempty"`
	// Resources are those of the pod that takes over, in which the driver or
	// script starts again. pod.resources then only has to follow YARN.
	// +optional
	Resources *Resources `json:"resources,omitempty"`
}

// WaitFor holds a job back until some paths exist. One small pod polls for them.
type WaitFor struct {
	// Paths lists files, folders or globs, such as another job's _SUCCESS. Each
	// must match something.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=100
	// +kubebuilder:validation:items:MinLength=1
	// +kubebuilder:validation:items:MaxLength=4096
	// +listType=atomic
	// +required
	Paths []string `json:"paths"`
	// TimeoutSeconds is how long to wait before the job fails. Unset means a day.
	// +kubebuilder:validation:Minimum=1
	// +optional
	TimeoutSeconds *int32 `json:"timeoutSeconds,omitempty"`
	// Resources are those of the pod that polls, for a namespace whose LimitRange
	// refuses the default: 10m to 250m of CPU, and 64Mi to 128Mi of memory.
	// +optional
	Resources *Resources `json:"resources,omitempty"`
}

// History keeps each attempt's log and report after its pod has gone.
type History struct {
	// URI is a folder on hdfs:, s3a: or a persistent volume. Attempts write below
	// it, in NAMESPACE/JOB/RUN. A store that is down never fails the job.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=1024
	// +required
	URI string `json:"uri"`
}

// Hadoop connects the job to a Hadoop cluster.
type Hadoop struct {
	// ConfigMapRef holds the site files, such as core-site.xml, and krb5.conf
	// when Kerberos is used. It becomes HADOOP_CONF_DIR.
	// +optional
	ConfigMapRef *ConfigMapReference `json:"configMapRef,omitempty"`
	// Kerberos logs in from a keytab.
	// +optional
	Kerberos *Kerberos `json:"kerberos,omitempty"`
	// PathMappings send the job to another place for the paths that it names,
	// such as a backup of an input.
	// +kubebuilder:validation:MaxItems=100
	// +listType=atomic
	// +optional
	PathMappings []PathMapping `json:"pathMappings,omitempty"`
	// StandbyMappings are path mappings that apply only once HDFS has been down
	// for fallback.afterSeconds, and then for the rest of the run.
	// +kubebuilder:validation:MaxItems=100
	// +listType=atomic
	// +optional
	StandbyMappings []PathMapping `json:"standbyMappings,omitempty"`
}

// Kerberos logs in from a keytab.
type Kerberos struct {
	// Principal is who logs in, such as etl@EXAMPLE.COM.
	// +kubebuilder:validation:MinLength=1
	// +required
	Principal string `json:"principal"`
	// KeytabSecretKeyRef is the keytab.
	// +required
	KeytabSecretKeyRef SecretKeyReference `json:"keytabSecretKeyRef"`
}

// SecretKeyReference names one key of a Secret in the job's namespace.
type SecretKeyReference struct {
	// Name is the Secret's name.
	// +kubebuilder:validation:MinLength=1
	// +required
	Name string `json:"name"`
	// Key is the key in that Secret.
	// +kubebuilder:validation:MinLength=1
	// +required
	Key string `json:"key"`
}

// PathMapping replaces the beginning of a path.
type PathMapping struct {
	// From is the folder that the job names.
	// +kubebuilder:validation:MinLength=1
	// +required
	From string `json:"from"`
	// To is the folder to use in its place.
	// +kubebuilder:validation:MinLength=1
	// +required
	To string `json:"to"`
}

// Scratch is the disk space for spills and working folders.
//
// +kubebuilder:validation:XValidation:rule="!(has(self.sizeLimit) && has(self.claimName))",message="set sizeLimit or claimName, not both"
type Scratch struct {
	// SizeLimit bounds the space taken on the node's disk.
	// +optional
	SizeLimit *resource.Quantity `json:"sizeLimit,omitempty"`
	// ClaimName is a PersistentVolumeClaim to use. It also lets a retry on the
	// Go engine resume from the tasks that were finished.
	// +kubebuilder:validation:MinLength=1
	// +optional
	ClaimName string `json:"claimName,omitempty"`
}
