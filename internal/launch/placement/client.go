package placement

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

// A client is Hadoop's YARN client, set up as one job's driver left it. A call
// returns when its context ends, answered or not. When YARN cannot be reached
// the error's reason is failure.YARNUnavailable.
type client interface {
	// address names the ResourceManagers. It asks them nothing.
	address(ctx context.Context) (string, error)
	// look describes the cluster and an application. An empty id means the job's own.
	look(ctx context.Context, id string) (view, error)
	// adopt makes an application the job's own, in place of a submission.
	adopt(ctx context.Context, id string) error
	// submit makes the job an application. An empty output keeps the driver's.
	submit(ctx context.Context, output string, tags []string) error
	// progress passes the tasks' progress and counters to the report and the driver.
	progress(ctx context.Context) (tasks, error)
	// countersLost keeps the driver from mistaking partial counters for final ones.
	countersLost(ctx context.Context) error
	// detach stops progress from reaching the job, and returns at once.
	detach(ctx context.Context) error
	// discard deletes the files that submit uploaded.
	discard(ctx context.Context) error
	// list returns the unfinished applications that have the tag.
	list(ctx context.Context, tag string) ([]application, error)
	// kill returns once the application has ended.
	kill(ctx context.Context, id string) error
}

// A view is what the active ResourceManager says.
type view struct {
	LiveNodes int `json:"liveNodes"`
	// Application is nil when the ResourceManager knows none for the job.
	Application *application `json:"application"`
}

// An application is the ResourceManager's record of a job.
type application struct {
	ID    string `json:"id"`
	State string `json:"state"`
	// Verdict is YARN's final application status.
	Verdict string `json:"verdict"`
	// Launched is true once any container has been given to it.
	Launched bool `json:"launched"`
	// WaitsForRoom is true while it is known to have no container.
	WaitsForRoom bool     `json:"waitsForRoom"`
	Queue        string   `json:"queue"`
	TrackingURL  string   `json:"trackingUrl"`
	Diagnostics  string   `json:"diagnostics"`
	Tags         []string `json:"tags"`
}

func (a *application) running() bool { return a.State == "RUNNING" }

func (a *application) ended() bool {
	return a.State == "FINISHED" || a.State == "FAILED" || a.State == "KILLED"
}

func (a *application) succeeded() bool { return a.State == "FINISHED" && a.Verdict == "SUCCEEDED" }

// tasks is what the application's master, or the history server, says.
type tasks struct {
	// Complete is true when the job has ended, and its counters or the cause of its failure were read.
	Complete bool `json:"complete"`
	// Failure is the error of the task that failed the job, or else of the one that failed last.
	Failure string `json:"failure"`
}

// A javaClient calls the runner's Yarn class.
type javaClient struct {
	call func(ctx context.Context, method string, request, reply any) error
	job  int
	// timeout is how long one ResourceManager may be silent before Hadoop's
	// client tries the next.
	timeout  time.Duration
	settings *settings.Settings
}

type request struct {
	Job           int      `json:"job"`
	TimeoutMillis int64    `json:"timeoutMillis"`
	Output        string   `json:"output"`
	Tags          []string `json:"tags,omitempty"`
	Application   string   `json:"application,omitempty"`
	// Secrets names the command line's properties that read the environment.
	Secrets []string `json:"secrets,omitempty"`
	// Settings beat the job's own.
	Settings map[string]string `json:"settings,omitempty"`
}

func ask[Reply any](ctx context.Context, c javaClient, method string, r request) (reply Reply, err error) {
	r.Job, r.TimeoutMillis = c.job, c.timeout.Milliseconds()
	err = c.call(ctx, "yarn."+method, r, &reply)
	return reply, err
}

func tell(ctx context.Context, c javaClient, method string, r request) error {
	_, err := ask[any](ctx, c, method, r)
	return err
}

func (c javaClient) address(ctx context.Context) (string, error) {
	return ask[string](ctx, c, "address", request{})
}

func (c javaClient) look(ctx context.Context, id string) (view, error) {
	return ask[view](ctx, c, "look", request{Application: id})
}

func (c javaClient) adopt(ctx context.Context, id string) error {
	return tell(ctx, c, "adopt", request{Application: id})
}

func (c javaClient) submit(ctx context.Context, output string, tags []string) error {
	secrets := slices.DeleteFunc(c.settings.Explicit(), func(name string) bool {
		value, _ := c.settings.Raw(name)
		return !strings.Contains(value, "${env.")
	})
	return tell(ctx, c, "submit", request{Output: output, Tags: tags, Secrets: secrets, Settings: c.settings.TaskOverrides()})
}

func (c javaClient) progress(ctx context.Context) (tasks, error) {
	return ask[tasks](ctx, c, "progress", request{})
}

func (c javaClient) countersLost(ctx context.Context) error {
	return tell(ctx, c, "countersLost", request{})
}

func (c javaClient) detach(ctx context.Context) error { return tell(ctx, c, "detach", request{}) }

func (c javaClient) discard(ctx context.Context) error { return tell(ctx, c, "discard", request{}) }

func (c javaClient) list(ctx context.Context, tag string) ([]application, error) {
	return ask[[]application](ctx, c, "list", request{Tags: []string{tag}})
}

func (c javaClient) kill(ctx context.Context, id string) error {
	return tell(ctx, c, "kill", request{Application: id})
}

// close frees the job's connections. Nothing is lost if it fails.
func (c javaClient) close(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cleanupTimeout)
	defer cancel()
	_ = tell(ctx, c, "close", request{})
}
