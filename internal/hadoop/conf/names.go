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
