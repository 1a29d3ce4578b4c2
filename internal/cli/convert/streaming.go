package convert

import (
	"strings"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/settings/cmdline"
)

func (c *converter) readStreaming(args []string) error {
	s, err := cmdline.ParseStreaming(args)
	if err != nil {
		return err
	}
	for _, option := range s.Repeated {
		c.note("%s is given more than once. As in Hadoop, the first counts.", option)
	}
	streaming := &v1alpha1.Streaming{
		Mapper: s.Mapper, Combiner: s.Combiner, Reducer: s.Reducer,
		InputFormat: s.InputFormat, OutputFormat: s.OutputFormat, Partitioner: s.Partitioner,
		Env: map[string]string{}, Args: optionsWithoutFields(s),
	}
	c.spec.Streaming, c.spec.Input, c.spec.Output = streaming, s.Input, s.Output
	for _, assignment := range s.CmdEnv {
		name, value, ok := strings.Cut(assignment, "=")
		if !ok {
			return invalid("-cmdenv needs NAME=VALUE")
		}
		streaming.Env[name] = value
	}
	err = s.ApplyOldOptions(c.conf)
	if s.NumReduceTasks != "" {
		c.conf.Set(conf.Reducers, s.NumReduceTasks)
	}
	return err
}

func optionsWithoutFields(s *cmdline.Streaming) (args []string) {
	for _, option := range [][2]string{
		{"-cacheFile", strings.Join(s.CacheFiles, ",")}, {"-cacheArchive", strings.Join(s.CacheArchives, ",")},
		{"-inputreader", s.InputReader}, {"-io", s.IO}, {"-mapdebug", s.MapDebug}, {"-reducedebug", s.ReduceDebug},
	} {
		if option[1] != "" {
			args = append(args, option[:]...)
		}
	}
	if s.LazyOutput {
		args = append(args, "-lazyOutput")
	}
	return args
}
