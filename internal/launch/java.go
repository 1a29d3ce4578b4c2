package launch

import (
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/conf"
	"github.com/lifeboat-mr/lifeboat/internal/failure"
	"github.com/lifeboat-mr/lifeboat/internal/jvm"
)

// placer returns what places a driver's jobs, or nil if they all run locally.
func placer(c *conf.Conf) (jvm.Placer, error) {
	if placement := c.Get(conf.Placement, "Local"); !strings.EqualFold(placement, "Local") {
		return nil, failure.New(failure.Unsupported, "placement %s is not available", placement)
	}
	return nil, nil
}
