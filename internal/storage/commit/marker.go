package commit

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// A marker says who published an output. It is kept in one or both of two forms,
// which later versions must go on reading:
//
//   - The empty file _lifeboat.v1.<run>. It has no room for the resource's attempt,
//     so where the store has no attributes a second empty file,
//     _lifeboat.v1.<run's hash>@<owner>-<attempt>, names that.
//   - The folder's attribute user.lifeboat.v1, spelt as a URL query.
type marker struct {
	run string
	// owner and attempt are those of an author. Both are unset without a resource.
	owner   string
	attempt int64
	// written is when the output was finished, by the store's clock.
	written time.Time
}

const markerAttribute = "user.lifeboat.v1"

func (m marker) fileName() string { return markerPrefix + url.QueryEscape(m.run) }

// attemptFileName cannot be any run's file name, in which an @ is escaped.
func (m marker) attemptFileName() string {
	return fmt.Sprintf("%s%s@%s-%d", markerPrefix, shortHash(m.run), m.owner, m.attempt)
}

func (m marker) attribute() string {
	values := url.Values{"run": {m.run}}
	if m.attempt > 0 {
		values.Set("owner", m.owner)
		values.Set("attempt", strconv.FormatInt(m.attempt, 10))
	}
	if !m.written.IsZero() {
		values.Set("written", m.written.UTC().Format(time.RFC3339Nano))
	}
	return values.Encode()
}

func parseMarkerAttribute(text string) marker {
	// What cannot be read stays unset, and so belongs to nobody.
	values, _ := url.ParseQuery(text)
	m := marker{run: values.Get("run"), owner: values.Get("owner")}
	m.attempt, _ = strconv.ParseInt(values.Get("attempt"), 10, 64)
	m.written, _ = time.Parse(time.RFC3339Nano, values.Get("written"))
	return m
}

// markerAmong reads the marker's files. Of several runs' files, the own one counts.
func (t *target) markerAmong(entries []storage.Info) (m marker) {
	for _, entry := range entries {
		name, ok := strings.CutPrefix(entry.Path.Base(), markerPrefix)
		if _, publisher, namesAttempt := strings.Cut(name, "@"); ok && namesAttempt {
			owner, number, _ := strings.Cut(publisher, "-")
			m.owner = owner
			m.attempt, _ = strconv.ParseInt(number, 10, 64)
		} else if run, err := url.QueryUnescape(name); ok && err == nil && m.run != t.marker.run {
			m.run, m.written = run, entry.ModTime
		}
	}
	return m
}

// readMarker returns the marker of the folder dir, which holds entries. Its run
// is empty if Lifeboat did not publish the folder.
func (t *target) readMarker(ctx context.Context, dir storage.Path, entries []storage.Info) (marker, error) {
	m := t.markerAmong(entries)
	if t.bucket != nil || m.run != "" && t.marker.attempt == 0 {
		return m, nil
	}
	text, err := storage.AttributesOf(t.fs).Attribute(ctx, dir, markerAttribute)
	if err != nil && !lacksAttributes(err) {
		return m, err
	}
	labelled := parseMarkerAttribute(text)
	switch {
	case m.run != "" && m.run == labelled.run:
		m.owner, m.attempt = labelled.owner, labelled.attempt
	case m.run == "" && labelled.describes(entries):
		m = labelled
	}
	return m, nil
}

// describes reports whether entries are still the output that an attribute was
// set for. Unlike a file, an attribute survives when the folder is emptied.
func (m marker) describes(entries []storage.Info) bool {
	if m.written.IsZero() {
		// The output had no part, so it can hold nothing but _SUCCESS.
		return !slices.ContainsFunc(entries, func(e storage.Info) bool { return e.Path.Base() != successName })
	}
	return slices.ContainsFunc(entries, func(e storage.Info) bool { return !e.ModTime.After(m.written) })
}

// lacksAttributes includes the file systems that answer as if they were forbidden.
func lacksAttributes(err error) bool {
	return errors.Is(err, errors.ErrUnsupported) || errors.Is(err, fs.ErrPermission)
}

// mark adds the marker and _SUCCESS to the finished output in dir.
func (t *target) mark(ctx context.Context, dir storage.Path) error {
	labelled := false
	if t.markerForm != settings.MarkerFile || t.marker.attempt > 0 {
		err := t.label(ctx, dir)
		if labelled = err == nil; !labelled && (!lacksAttributes(err) || t.markerForm == settings.MarkerAttribute) {
			return err
		}
	}
	var names []string
	if !labelled || t.markerForm == settings.MarkerFile {
		names = append(names, t.marker.fileName())
	}
	if !labelled && t.marker.attempt > 0 {
		names = append(names, t.marker.attemptFileName())
	}
	if t.success {
		names = append(names, successName)
	}
	for _, name := range names {
		if err := t.touch(ctx, dir.Join(name)); err != nil {
			return err
		}
	}
	return nil
}

// label sets the marker's attribute on dir.
func (t *target) label(ctx context.Context, dir storage.Path) error {
	entries, err := t.fs.List(ctx, dir)
	if err != nil {
		return err
	}
	m := t.marker
	for _, entry := range entries {
		if entry.ModTime.After(m.written) {
			m.written = entry.ModTime
		}
	}
	return storage.AttributesOf(t.fs).SetAttribute(ctx, dir, markerAttribute, m.attribute())
}

// proveAttributes refuses, before any work, a marker that the store could not keep.
func (t *target) proveAttributes(ctx context.Context, staging storage.Path) error {
	if t.markerForm != settings.MarkerAttribute {
		return nil
	}
	err := storage.AttributesOf(t.fs).SetAttribute(ctx, staging, markerAttribute, t.marker.attribute())
	if lacksAttributes(err) {
		return t.noAttributes()
	}
	return err
}

func (t *target) noAttributes() error {
	return failure.New(failure.Unsupported,
		"lifeboat.output.marker=Attribute needs extended attributes, which Lifeboat cannot set on %s; Auto writes a file there", t.output)
}
