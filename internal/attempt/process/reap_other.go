//go:build !linux

package process

// ReapDuring calls work. Only on Linux can Lifeboat be PID 1.
func ReapDuring(work func()) { work() }
