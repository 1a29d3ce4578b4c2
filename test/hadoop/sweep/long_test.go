//go:build linux && hadoop && long

package sweep

const defaultTrials = 10_000
