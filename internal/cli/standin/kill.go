package standin

import (
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/grammar"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// While a job runs, its stand-in listens on a socket that is named after it, in
// the user's private folder. A connection asks for the job to be killed, and is
// closed once the job has ended.

var errKilled = failure.New(failure.YARNKilled, "the job was killed by a user")

var jobID = regexp.MustCompile(`^(?:job|application)_(?:local)?(\d+_\d+)$`)

// jobNumber returns what the id of a job shares with that of its application, or "".
func jobNumber(id string) string {
	if match := jobID.FindStringSubmatch(id); match != nil {
		return match[1]
	}
	return ""
}

// localNumber is too short to start with the time at which a ResourceManager started.
var localNumber = regexp.MustCompile(`^\d{1,10}_`)

func socketOf(number string) (string, error) {
	folder, err := privateFolder()
	return filepath.Join(folder, "job-"+number), err
}

// listenForKill sends index to kills for each request, until stop. A job that
// cannot listen runs all the same, and a signal still stops it.
func listenForKill(number string, index int, kills chan<- int) (stop func()) {
	var listener net.Listener
	socket, err := socketOf(number)
	if err == nil {
		_ = os.Remove(socket) // A killed process leaves its socket.
		listener, err = net.Listen("unix", socket)
	}
	if err != nil {
		return func() {}
	}
	ended := make(chan struct{})
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go func() {
				defer conn.Close()
				select {
				case kills <- index:
				case <-ended:
				}
				<-ended
			}()
		}
	}()
	return func() {
		_ = listener.Close()
		close(ended)
	}
}

// obeyKills stops a job alone if it has a driver, which then hears of it as on a
// cluster, and otherwise cancels the whole command.
func obeyKills(ctx context.Context, cancel context.CancelCauseFunc, a *attempt.Attempt, kills <-chan int) {
	for {
		select {
		case <-ctx.Done():
			return
		case index := <-kills:
			if !a.Kill(index, errKilled) {
				cancel(errKilled)
			}
		}
	}
}

// killTargets returns the ids that a call asks to kill.
func killTargets(call grammar.Call) []string {
	at := slices.Index(call.Args, "-kill")
	if at < 0 || call.Class != grammar.JobClient && call.Class != grammar.Applications {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(call.Args[at+1:]), func(word string) bool { return jobNumber(word) == "" })
}

// killJobsHere deals with those of ids that are not the cluster's to kill, and returns them.
func killJobsHere(ids []string) (handled []string, exitCode int) {
	for _, id := range ids {
		var conn net.Conn
		socket, err := socketOf(jobNumber(id))
		if err == nil {
			conn, err = net.Dial("unix", socket)
		}
		switch {
		case err == nil:
			_, _ = io.Copy(io.Discard, conn) // However it ends, the job has.
			_ = conn.Close()
			if id[0] == 'j' {
				fmt.Println("Killed job", id)
			} else {
				fmt.Println("Killing application", id)
			}
		case localNumber.MatchString(jobNumber(id)):
			// YARN never had it, and may take twenty minutes to say so.
			exitCode = complain(exitRefused, fmt.Errorf("%s has ended, or is not one of your jobs on this machine", id))
		default:
			continue
		}
		handled = append(handled, id)
	}
	return handled, exitCode
}
