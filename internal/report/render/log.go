package render

import (
	"context"
	"log/slog"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/report"
)

// NewLog returns a log of plain lines, with redact applied to all of their text.
func NewLog(console *Console, redact func(string) string) *slog.Logger {
	return slog.New(logHandler{console: console, redact: redact})
}

type logHandler struct {
	console *Console
	redact  func(string) string
	attrs   []string
	group   string
}

func (h logHandler) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelInfo }

func (h logHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	h.attrs = slices.Clone(h.attrs)
	for _, attr := range attrs {
		h.attrs = append(h.attrs, h.format(attr))
	}
	return h
}

func (h logHandler) WithGroup(name string) slog.Handler {
	h.group += name + "."
	return h
}

func (h logHandler) Handle(_ context.Context, record slog.Record) error {
	message := strings.TrimRight(h.redact(record.Message), "\r\n")
	words := append([]string{record.Time.Format(time.DateTime), record.Level.String(), message}, h.attrs...)
	for attr := range record.Attrs {
		words = append(words, h.format(attr))
	}
	// Scripts take an indented name=number for a counter, so no line of a
	// message may start with white space.
	h.console.Print(strings.ReplaceAll(report.Printable(strings.Join(words, " ")), "\n", "\n| ") + "\n")
	return nil
}

func (h logHandler) format(attr slog.Attr) string {
	value := attr.Value.Resolve()
	text := h.redact(value.String())
	if value.Kind() == slog.KindDuration {
		text = Duration(value.Duration())
	}
	if text == "" || strings.ContainsAny(text, " \t\n\"") {
		text = strconv.Quote(text)
	}
	return h.group + attr.Key + "=" + text
}
