package process

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"syscall"
)

// guardScript keeps a list of process groups, and kills them when its input
// ends. The kernel ends that input however we die, SIGKILL included.
const guardScript = `trap '' HUP INT TERM
groups=' '
while read -r change group; do
	case $change in
	add) groups="$groups$group " ;;
	remove) groups="${groups%% $group *} ${groups#* $group }" ;;
	esac
done
for group in $groups; do kill -9 "-$group"; done`

// A guard is the one helper process that cleans up when we cannot. It is a
// shell because that costs a millisecond and under a megabyte.
type guard struct{ input io.Writer }

var theGuard = sync.OnceValue(func() guard {
	// When PID 1 dies the kernel kills everything else.
	if os.Getpid() == 1 {
		return guard{io.Discard}
	}
	cmd := exec.Command("/bin/sh", "-c", guardScript, "lifeboat-guard")
	cmd.Dir, cmd.Env = "/", []string{}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	input, err := cmd.StdinPipe()
	if err != nil || cmd.Start() != nil {
		// Only a container has no shell, and its runtime cleans up.
		return guard{io.Discard}
	}
	return guard{input}
})

func (g guard) add(group int)    { fmt.Fprintf(g.input, "add %d\n", group) }
func (g guard) remove(group int) { fmt.Fprintf(g.input, "remove %d\n", group) }
