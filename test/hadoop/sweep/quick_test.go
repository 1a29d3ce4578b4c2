//go:build linux && hadoop && !long

package sweep

const defaultTrials = len(roads)
