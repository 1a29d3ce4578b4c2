package router

import (
	"context"

	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

func (r *router) Attribute(ctx context.Context, dir storage.Path, name string) (string, error) {
	store, err := r.storeOf(dir)
	if err != nil {
		return "", err
	}
	return storage.AttributesOf(store).Attribute(ctx, dir, name)
}

func (r *router) SetAttribute(ctx context.Context, dir storage.Path, name, value string) error {
	store, err := r.storeOf(dir)
	if err != nil {
		return err
	}
	return storage.AttributesOf(store).SetAttribute(ctx, dir, name, value)
}
