package commit

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// A filePart is written under a name of its own, because a try that has timed
// out may still be writing when the next one starts.
type filePart struct {
	ctx     context.Context
	renamer *renamer
	name    string
	draft   storage.Path
	file    io.WriteCloser // nil once the part has ended
	size    int64
	err     error // the first failed write, after which the part has a hole
}

func (r *renamer) createPart(ctx context.Context, name string) (Part, error) {
	draft := r.staging.Join(".try-" + strconv.FormatInt(r.tries.Add(1), 10))
	file, err := r.fs.Create(ctx, draft)
	if err != nil {
		return nil, fmt.Errorf("start %s: %w", name, r.explain(ctx, err))
	}
	return &filePart{ctx: ctx, renamer: r, name: name, draft: draft, file: file}, nil
}

func (p *filePart) Write(data []byte) (int, error) {
	if p.file == nil {
		return 0, fs.ErrClosed
	}
	if p.err != nil {
		return 0, p.err
	}
	n, err := p.file.Write(data)
	p.size += int64(n)
	if err != nil {
		p.err = fmt.Errorf("write %s: %w", p.name, p.renamer.explain(p.ctx, err))
	}
	return n, p.err
}

func (p *filePart) Keep() error {
	if p.file == nil {
		return fs.ErrClosed
	}
	if p.err != nil {
		p.Discard()
		return p.err
	}
	r, final := p.renamer, p.renamer.dir().Join(p.name)
	err := p.file.Close()
	p.file = nil
	if err == nil && (strings.Contains(p.name, "/") || r.HadoopTasks) {
		err = r.fs.Mkdir(p.ctx, final.Dir())
	}
	if err == nil {
		// From here on the file may be in place whatever the rename answers.
		r.record(p.name, unkept)
		err = r.fs.Rename(p.ctx, p.draft, final)
	}
	if err != nil {
		r.discard(p.ctx, p.draft)
		return fmt.Errorf("finish %s: %w", p.name, r.explain(p.ctx, err))
	}
	r.record(p.name, p.size)
	return nil
}

func (p *filePart) Discard() {
	if p.file != nil {
		storage.Abandon(p.file)
		p.file = nil
		p.renamer.discard(p.ctx, p.draft)
	}
}

// unkept is the size recorded for a part whose Keep failed.
const unkept = -1

func (r *renamer) record(name string, size int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.kept[name] = size
}
