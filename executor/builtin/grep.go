package builtin

import (
	"context"
	"encoding/binary"
	"strconv"

	"github.com/lifeboat-mr/lifeboat/executor"
	"github.com/lifeboat-mr/lifeboat/executor/builtin/internal/javaregexp"
	"github.com/lifeboat-mr/lifeboat/executor/builtin/internal/ranking"
)

// rankingMemory is how many bytes of the ranking stay in memory. The rest go to a file.
const rankingMemory = 4 << 20

// grep counts each distinct match and lists them by falling count. Hadoop's runs
// a second job for the order. Here the one reducer ranks, so there is no
// temporary output to find a place for, and a bad output fails before any work.
func grep(ctx context.Context, input []string, output string, args []string) error {
	pattern, err := javaregexp.Compile(args[0])
	if err != nil {
		return err
	}
	group := 0
	if len(args) == 2 {
		if group, err = strconv.Atoi(args[1]); err != nil || group < 0 || group > pattern.Groups() {
			return executor.Errorf(executor.ErrInvalidJob, "the pattern has no group %q", args[1])
		}
	}
	one := binary.LittleEndian.AppendUint64(nil, 1)
	emitMatches := func(t *executor.Task, _, line []byte) error {
		line = executor.DecodeText(line)
		for _, bounds := range pattern.FindAll(line) {
			if bounds[2*group] < 0 {
				return executor.Errorf(executor.ErrInvalidJob, "group %d has no part in the match %.60q", group, line[bounds[0]:bounds[1]])
			}
			if err := t.Emit(line[bounds[2*group]:bounds[2*group+1]], one); err != nil {
				return err
			}
		}
		return nil
	}
	_, err = executor.Run(ctx, &executor.Job{
		Name:      "grep",
		Input:     executor.SplitPaths(input[0]),
		Output:    output,
		NewMapper: executor.MapFunc(emitMatches).New,
		Fold:      addCounts,
		NewReducer: func(t *executor.Task) (executor.Reducer, error) {
			return rankReducer{ranking.New(rankingMemory, t.Dir)}, nil
		},
		Properties: map[string]string{reducersProperty: "1"},
	})
	return err
}

type rankReducer struct{ ranks *ranking.Ranking }

func (r rankReducer) Reduce(_ *executor.Task, match []byte, counts *executor.Values) error {
	return r.ranks.Add(sumCounts(counts), match)
}

func (r rankReducer) Close(t *executor.Task) error {
	defer r.ranks.Close()
	var digits []byte
	return r.ranks.Each(func(count uint64, match []byte) error {
		digits = strconv.AppendUint(digits[:0], count, 10)
		return t.Emit(digits, match)
	})
}
