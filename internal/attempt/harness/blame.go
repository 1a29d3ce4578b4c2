package harness

import (
	"context"
	"fmt"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage/router"
)

// blameHDFS names the outage, if HDFS is down when a pod's driver or script has
// failed. Pig and `hadoop fs` tell of one only by an exit code, which would use up
// the job's retries. A shell has no retries, and keeps the driver's exit code.
func blameHDFS(ctx context.Context, a *attempt.Attempt, err error) error {
	if failure.ReasonOf(err) != failure.DriverFailed || a.ResourceID == "" {
		return err
	}
	if outage := router.CheckDefault(ctx, a.Settings); outage != nil {
		return fmt.Errorf("%w; meanwhile %w", outage, err)
	}
	return err
}
