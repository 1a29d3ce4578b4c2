package conf

import "github.com/lifeboat-mr/lifeboat/internal/report/failure"

// IntWithin is Int for a number that must lie between lowest and highest.
func (c *Conf) IntWithin(name string, fallback, lowest, highest int64) (int64, error) {
	n, err := c.Int(name, fallback)
	switch {
	case err != nil:
	case n < lowest:
		err = failure.New(failure.InvalidJob, "%s is %d, but must be at least %d", name, n, lowest)
	case n > highest:
		err = failure.New(failure.LimitExceeded, "%s is %d, which is over the limit of %d", name, n, highest)
	}
	return n, err
}
