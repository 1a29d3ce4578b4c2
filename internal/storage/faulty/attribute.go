package faulty

import (
	"context"

	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// Attribute implements storage.Attributer.
func (f *FS) Attribute(ctx context.Context, dir storage.Path, name string) (string, error) {
	return get(f, "stat", dir, func() (string, error) { return storage.AttributesOf(f.FS).Attribute(ctx, dir, name) })
}

// SetAttribute implements storage.Attributer.
func (f *FS) SetAttribute(ctx context.Context, dir storage.Path, name, value string) error {
	return f.do("label", dir, func() error { return storage.AttributesOf(f.FS).SetAttribute(ctx, dir, name, value) })
}
