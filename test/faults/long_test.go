//go:build linux && long

package faults

// There are four sweeps, so 200 kills with resuming and 200 without.
const killsPerSweep = 100
