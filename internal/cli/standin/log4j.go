package standin

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/render"
)

// loggerKey is the attribute that names the Hadoop class whose line a record imitates.
const loggerKey = "log4j.logger"

// A log4jHandler writes records in the layout of Hadoop's client. Lifeboat's own
// need it too: clients take any other line for the rest of the record before it.
type log4jHandler struct {
	console *render.Console
	redact  func(string) string
	level   slog.Level
	logger  string
	attrs   []slog.Attr
}

// logLevelVariable is where Hadoop's launchers keep the value of --loglevel.
const logLevelVariable = "HADOOP_LOGLEVEL"

func newLog4j(console *render.Console, redact func(string) string) *slog.Logger {
	level, _, _ := strings.Cut(cmp.Or(os.Getenv("HADOOP_ROOT_LOGGER"), os.Getenv(logLevelVariable)), ",")
	levels := map[string]slog.Level{"WARN": slog.LevelWarn, "ERROR": slog.LevelError, "FATAL": slog.LevelError + 1, "OFF": slog.LevelError + 1}
	return slog.New(log4jHandler{console: console, redact: redact, level: levels[strings.ToUpper(level)], logger: "lifeboat"})
}

func (h log4jHandler) Enabled(_ context.Context, level slog.Level) bool { return level >= h.level }

func (h log4jHandler) WithGroup(string) slog.Handler { return h }

func (h log4jHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	for _, attr := range attrs {
		if attr.Key == loggerKey {
			h.logger = attr.Value.String()
		} else {
			h.attrs = append(slices.Clip(h.attrs), attr)
		}
	}
	return h
}

func (h log4jHandler) Handle(_ context.Context, record slog.Record) error {
	text := strings.TrimRight(record.Message, "\r\n")
	for _, attr := range slices.AppendSeq(slices.Clip(h.attrs), record.Attrs) {
		text += " " + attr.String()
	}
	text = report.Printable(h.redact(text))
	if h.logger == "lifeboat" {
		// Scripts take an indented name=number for a counter.
		text = strings.ReplaceAll(text, "\n", "\n| ")
	}
	h.console.Print(fmt.Sprintf("%s %s %s: %s\n", record.Time.Format("2006-01-02 15:04:05,000"), record.Level, h.logger, text))
	return nil
}
