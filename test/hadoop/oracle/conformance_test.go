//go:build hadoop

package oracle_test

import (
	"testing"

	"github.com/lifeboat-mr/lifeboat/test/internal/cases"
	"github.com/lifeboat-mr/lifeboat/test/internal/oracle"
)

func TestRecordedResultsAreHadoops(t *testing.T) {
	for _, c := range cases.All(t) {
		t.Run(c.Name, func(t *testing.T) {
			work := c.Prepare(t)
			c.Check(t, work, oracle.Run(t, work, c.Program, c.Args...))
		})
	}
}
