package router

import (
	"context"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/hdfs"
	"github.com/lifeboat-mr/lifeboat/internal/storage/outage"
)

// silenceLimit is how long a NameNode may take to answer before it counts as down.
const silenceLimit = 20 * time.Second

// A Pulse tells whether the NameNodes of some paths answer, and waits out no outage.
type Pulse struct {
	fs    storage.FS
	paths []storage.Path
}

// NewPulse connects on first use.
func NewPulse(s *settings.Settings, paths ...storage.Path) (*Pulse, error) {
	impatient := *s
	impatient.StorageWait = 0
	fsys, err := Open(&impatient)
	return &Pulse{fsys, paths}, err
}

// Check returns an outage, or nil. Any other answer, such as a refusal, is a sign of life.
func (p *Pulse) Check(ctx context.Context) error {
	for _, path := range p.paths {
		root := storage.Path{Scheme: path.Scheme, Authority: path.Authority, Name: "/"}
		silent := failure.New(failure.HDFSUnavailable, "the NameNode of %s does not answer", root)
		bounded, cancel := context.WithTimeoutCause(ctx, silenceLimit, silent)
		_, err := p.fs.Stat(bounded, root)
		cancel()
		if outage.Is(err) && ctx.Err() == nil {
			return err
		}
	}
	return nil
}

// CheckDefault is one Check of the default file system, if that is HDFS and is not mapped away.
func CheckDefault(ctx context.Context, s *settings.Settings) error {
	p, err := NewPulse(s)
	if err != nil {
		return nil // Bad settings are no outage.
	}
	defer p.Close()
	if root, err := p.fs.Resolve("/"); err == nil && root.Scheme == hdfs.Scheme {
		p.paths = []storage.Path{root}
	}
	return p.Check(ctx)
}

// Close frees the connections.
func (p *Pulse) Close() { _ = p.fs.Close() } // Nothing was written.
