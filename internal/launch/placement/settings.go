package placement

import (
	"strings"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// The values of conf.Placement.
const (
	local = "Local"
	auto  = "Auto"
	yarn  = "YARN"
)

const defaultFallbackAfter = time.Minute

type settings struct {
	placement     string
	fallbackAfter time.Duration
	// maxInput is negative when there is no limit.
	maxInput    int64
	beforeStart bool
	// secrets names the command line's properties that read the environment.
	secrets []string
	// localBecause is set when it is known from the start that no job goes to YARN.
	localBecause string
}

func readSettings(c *conf.Conf) (s settings, err error) {
	if s.placement, err = oneOf(c, conf.Placement, local, auto, yarn); err != nil || s.placement == local {
		return s, err
	}
	retryPolicy, err := oneOf(c, conf.RetryPolicy, "Always", "BeforeStart")
	if err != nil {
		return s, err
	}
	s.beforeStart = retryPolicy == "BeforeStart"

	if s.fallbackAfter, err = c.Duration(conf.FallbackAfter, defaultFallbackAfter, time.Second); err != nil {
		return s, err
	}
	if s.fallbackAfter < 0 {
		return s, failure.New(failure.InvalidJob, "%s is negative", conf.FallbackAfter)
	}
	if s.maxInput, err = c.Size(conf.FallbackMaxInput, -1); err != nil {
		return s, err
	}

	for _, name := range c.Explicit() {
		if value, _ := c.Raw(name); strings.Contains(value, "${env.") {
			s.secrets = append(s.secrets, name)
		}
	}

	_, mapped := c.Lookup(conf.PathMappingPrefix + "0.from")
	const unmapped = "path mappings do not reach tasks on YARN, which would read other files"
	switch {
	case mapped && s.placement == yarn:
		return s, failure.New(failure.InvalidJob, "%s: remove them, or set the placement to Auto or Local", unmapped)
	case mapped:
		s.localBecause = unmapped
	case s.placement == auto:
		s.localBecause = c.Get(conf.FallbackCause, "")
	}
	return s, nil
}

// oneOf returns the choice that name is set to, in any letter case. The first
// choice is the default.
func oneOf(c *conf.Conf, name string, choices ...string) (string, error) {
	value := c.Get(name, choices[0])
	for _, choice := range choices {
		if strings.EqualFold(strings.TrimSpace(value), choice) {
			return choice, nil
		}
	}
	return "", failure.New(failure.InvalidJob, "%s is %q, which is none of %s", name, value, strings.Join(choices, ", "))
}
