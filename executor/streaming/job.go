package streaming

import (
	"cmp"
	"errors"
	"net/url"
	"strings"

	"github.com/lifeboat-mr/lifeboat/executor"
	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/compat"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings/cmdline"
)

const (
	identityMapperClass    = mapred + "lib.IdentityMapper"
	identityReducerClass   = mapred + "lib.IdentityReducer"
	aggregateReducerClass  = mapred + "lib.aggregate.ValueAggregatorReducer"
	aggregateCombinerClass = mapred + "lib.aggregate.ValueAggregatorCombiner"

	textClass = "org.apache.hadoop.io.Text"
	longClass = "org.apache.hadoop.io.LongWritable"
	nullClass = "org.apache.hadoop.io.NullWritable"

	outputKeyProperty   = "mapreduce.job.output.key.class"
	outputValueProperty = "mapreduce.job.output.value.class"
	mapRunnerProperty   = "mapred.map.runner.class"
)

// A step is a mapper, combiner or reducer: a command or a Java class.
type step struct {
	command *command
	class   string
}

// A builder turns a job's settings into an executor.Job. Each Java class that it
// implements is taken out of the settings, and the engine refuses any that stay.
type builder struct {
	*attempt.Attempt
	job                       executor.Job
	runner                    *runner
	mapSide, reduceSide       protocol
	mapper, combiner, reducer step
	reducers                  int64
}

func newJob(a *attempt.Attempt, options *cmdline.Streaming) (*executor.Job, error) {
	b := &builder{Attempt: a}
	var errs [4]error
	b.reducers, errs[0] = a.Conf.Int(conf.Reducers, 1)
	b.mapSide, errs[1] = readProtocol(a.Conf, "map")
	b.reduceSide, errs[2] = readProtocol(a.Conf, "reduce")
	b.runner, errs[3] = newRunner(a)
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}
	b.chooseSteps(options)
	// Whatever needs Java is found before a missing command is, since the Java
	// runner may have what this process lacks.
	for _, build := range []func() error{b.buildReducer, b.buildCombiner, b.buildOrder, b.buildMapper, b.checkSettings, b.findCommands} {
		if err := build(); err != nil {
			return nil, err
		}
	}
	return &b.job, nil
}

// takeClass removes a property that names a class, and returns the class.
func (b *builder) takeClass(property string) string {
	class := strings.TrimSpace(b.Conf.Get(property, ""))
	b.Conf.Unset(property)
	return class
}

func (b *builder) chooseSteps(options *cmdline.Streaming) {
	b.mapper = b.chooseStep("map", options.Mapper, cmp.Or(b.takeClass("mapred.mapper.class"), identityMapperClass))
	combiner, reducer := b.takeClass("mapred.combiner.class"), cmp.Or(b.takeClass("mapred.reducer.class"), identityReducerClass)
	switch {
	case b.reducers == 0:
	case strings.EqualFold(options.Reducer, "aggregate"):
		b.combiner, b.reducer = b.chooseStep("combine", "", aggregateCombinerClass), b.chooseStep("reduce", "", aggregateReducerClass)
	default:
		b.combiner, b.reducer = b.chooseStep("combine", options.Combiner, combiner), b.chooseStep("reduce", options.Reducer, reducer)
	}
}

func (b *builder) chooseStep(role, option, defaultClass string) step {
	// As on Hadoop, commands can read this. It also keeps a run whose steps were
	// changed from resuming.
	b.Conf.Set("stream."+role+".streamprocessor", url.QueryEscape(cmp.Or(option, defaultClass)))
	if option == "" || b.runner.isClass(option) {
		return step{class: cmp.Or(option, defaultClass)}
	}
	// A command may count the records that it has processed itself.
	b.Conf.Set("mapreduce."+role+".skip.proc-count.auto-incr", "false")
	return step{command: &command{text: option, runner: b.runner}}
}

func needsJava(role, class string) error {
	return failure.New(failure.NeedsJava, "the %s %s is a Java class that the Go engine lacks", role, class)
}

func (b *builder) buildMapper() error {
	if b.mapper.command == nil && b.mapper.class != identityMapperClass {
		return needsJava("mapper", b.mapper.class)
	}
	// A command has a runner of its own, and threads would only shuffle the
	// records of an identity mapper.
	if runner := b.takeClass(mapRunnerProperty); b.mapper.command == nil && runner != mapred+"lib.MultithreadedMapRunner" {
		b.Conf.Set(mapRunnerProperty, runner)
	}
	if b.mapper.command == nil {
		if err := b.buildIdentityMapper(); err != nil {
			return err
		}
	} else {
		isText := b.Conf.Get(inputFormatProperty, "") == textInputFormat
		ignoreKey := !b.mapSide.keyOnlyInput && b.Conf.Bool("stream.map.input.ignoreKey", isText)
		b.job.NewMapper = func(t *executor.Task) (executor.Mapper, error) {
			child, err := b.mapper.command.start(t, &b.mapSide)
			return &commandMapper{child: child, ignoreKey: ignoreKey, shuffles: b.reducers > 0}, err
		}
	}

	last := b.mapSide
	if b.reducer.command != nil {
		last = b.reduceSide
	}
	b.Conf.Set(outputKeyProperty, textClass)
	b.Conf.Set(outputValueProperty, textClass)
	if last.keyOnlyOutput {
		b.Conf.Set(outputValueProperty, nullClass)
	}
	return nil
}

func (b *builder) buildCombiner() (err error) {
	if b.combiner == (step{}) || b.combiner.class == identityReducerClass {
		return nil
	}
	if b.mapSide.keyOnlyOutput || b.reduceSide.keyOnlyOutput {
		return failure.New(failure.NeedsJava, "a combiner with keyonlytext needs Hadoop's Java code")
	}
	b.job.NewCombiner, err = b.reducerOf("combiner", b.combiner)
	return err
}

func (b *builder) buildReducer() (err error) {
	if b.reducers > 0 {
		b.job.NewReducer, err = b.reducerOf("reducer", b.reducer)
	}
	return err
}

func (b *builder) reducerOf(role string, s step) (func(*executor.Task) (executor.Reducer, error), error) {
	switch {
	case s.command != nil:
		return func(t *executor.Task) (executor.Reducer, error) {
			return &commandReducer{command: s.command, protocol: &b.reduceSide, nullValues: b.mapSide.keyOnlyOutput}, nil
		}, nil
	case s.class == identityReducerClass && b.mapSide.keyOnlyOutput:
		return executor.ReduceFunc(passKeysOn).New, nil
	case s.class == identityReducerClass:
		return nil, nil
	case s.class == aggregateReducerClass:
		return b.runner.newAggregator(false), nil
	case s.class == aggregateCombinerClass:
		return b.runner.newAggregator(true), nil
	}
	return nil, needsJava(role, s.class)
}

func (b *builder) checkSettings() error { return compat.Check(b.Conf) }

// findCommands spares a job with a misspelt reducer from running all its maps.
func (b *builder) findCommands() error {
	for _, s := range []step{b.mapper, b.combiner, b.reducer} {
		if s.command != nil {
			if err := s.command.prepare(); err != nil {
				return err
			}
		}
	}
	return nil
}
