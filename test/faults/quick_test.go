//go:build linux && !long

package faults

const killsPerSweep = 4
