package placement

import "time"

// An outage adds up how long YARN has been down. It reads no clock: callers
// pass the time of each observation.
//
// Spells of downtime add up, whatever their causes, so that a ResourceManager
// which crashes again soon after each start cannot hold a job for ever. The sum
// is forgotten once YARN has been well for a whole limit, so that the failovers
// of a long job do not add up to a fallback.
type outage struct {
	limit time.Duration
	total time.Duration
	// lastDown is set while the latest observation found YARN down, and
	// wellSince while it found YARN well.
	lastDown, wellSince time.Time
}

// down records that a question asked and settled at these times found YARN down.
func (o *outage) down(asked, settled time.Time) {
	if o.ongoing() {
		asked = o.lastDown
	}
	o.total += settled.Sub(asked)
	o.lastDown, o.wellSince = settled, time.Time{}
}

// well records that YARN was well at now.
func (o *outage) well(now time.Time) {
	if o.wellSince.IsZero() {
		o.lastDown, o.wellSince = time.Time{}, now
	}
	if now.Sub(o.wellSince) >= o.limit {
		o.total = 0
	}
}

func (o *outage) ongoing() bool { return !o.lastDown.IsZero() }

// expired reports whether YARN is down and has used up the limit.
func (o *outage) expired() bool { return o.ongoing() && o.total >= o.limit }

// patience is how long a question asked at now may go unanswered.
func (o *outage) patience(now time.Time) time.Duration {
	// A healthy cluster needs a moment too, however small the limit: the first
	// question loads Hadoop's client and logs in.
	const whenWell, whenDown = 5 * time.Second, time.Second
	if o.ongoing() {
		return max(o.limit-o.total-now.Sub(o.lastDown), whenDown)
	}
	return max(o.limit-o.total, whenWell)
}
