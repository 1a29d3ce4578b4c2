package storage

import (
	"context"
	"errors"
)

// An Attributer is a store that can keep a short text with a folder, as an
// extended attribute. The text follows the folder through a rename, and no
// listing shows it. Where the store has no attributes, both calls fail with an
// error that matches errors.ErrUnsupported.
type Attributer interface {
	// Attribute returns "" for one that is not set.
	Attribute(ctx context.Context, dir Path, name string) (string, error)
	// SetAttribute is durable once the folder is synced.
	SetAttribute(ctx context.Context, dir Path, name, value string) error
}

// AttributesOf returns store as an Attributer, or one that refuses every call.
func AttributesOf(store Store) Attributer {
	if attributer, ok := store.(Attributer); ok {
		return attributer
	}
	return noAttributes{}
}

type noAttributes struct{}

func (noAttributes) Attribute(context.Context, Path, string) (string, error) {
	return "", errors.ErrUnsupported
}

func (noAttributes) SetAttribute(context.Context, Path, string, string) error {
	return errors.ErrUnsupported
}
