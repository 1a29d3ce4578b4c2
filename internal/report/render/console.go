package render

import (
	"io"
	"os"
	"sync"

	"golang.org/x/term"
)

// eraseLine returns to the start of the line and clears it.
const eraseLine = "\r\x1b[K"

// A Console writes whole lines and, on a terminal, keeps a status line below
// them. It never moves the cursor up, because a jar's driver writes to the same
// terminal and its lines must stay. It is safe for concurrent use.
type Console struct {
	mu     sync.Mutex
	out    io.Writer
	status string
}

// NewConsole returns a console that writes to out.
func NewConsole(out io.Writer) *Console { return &Console{out: out} }

// Width returns the terminal's width, or 0 when there is none to draw on.
func (c *Console) Width() int {
	file, ok := c.out.(*os.File)
	if !ok || os.Getenv("TERM") == "dumb" {
		return 0
	}
	width, _, _ := term.GetSize(int(file.Fd()))
	return max(width, 0)
}

// Print writes lines above the status line.
func (c *Console) Print(lines string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.draw(lines, c.status)
}

// SetStatus replaces the status line. An empty one removes it.
func (c *Console) SetStatus(status string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if status != c.status {
		c.draw("", status)
	}
}

func (c *Console) draw(lines, status string) {
	if c.status != "" {
		lines = eraseLine + lines
	}
	c.status = status
	_, _ = io.WriteString(c.out, lines+status) // A job outlives its log's reader.
}
