package jvm

import (
	"context"
	"os/exec"
	"runtime"
	"sync/atomic"
	"testing"
)

func TestOnlyWaitingWorkersLeaveRoomForMore(t *testing.T) {
	admits := func(command string, workers int) bool {
		ctx, cancel := context.WithTimeout(t.Context(), 5*loadInterval)
		defer cancel()
		cmd := exec.CommandContext(ctx, "sh", "-c", command)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		gauge := loadGauge{cpus: 2, pids: make([]atomic.Int64, 2)}
		gauge.pids[0].Store(int64(cmd.Process.Pid))
		gauge.awaitRoom(ctx, workers)
		admitted := ctx.Err() == nil
		cancel()
		_ = cmd.Wait() // It has been killed.
		return admitted
	}
	const busy, waiting = "while :; do :; done", "exec sleep 60"
	if !admits(busy, 2) {
		t.Error("a worker was held back although it has a CPU")
	}
	if !admits(waiting, 1000) {
		t.Error("a worker was held back by one that only waits")
	}
	if runtime.GOOS == "linux" && admits(busy, 1000) {
		t.Error("a worker was let in beside a busy one, with no CPU for it")
	}
}
