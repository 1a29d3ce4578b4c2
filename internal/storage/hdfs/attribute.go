package hdfs

import (
	"context"
	"errors"
	"strings"

	gohdfs "github.com/colinmarc/hdfs/v2"

	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// Attribute implements storage.Attributer.
func (s *Store) Attribute(ctx context.Context, dir storage.Path, name string) (string, error) {
	return ask(ctx, s, "read an attribute of", dir, func(client *gohdfs.Client) (string, error) {
		// The client has no error value for a missing attribute, and a listing has no values.
		names, err := client.ListXAttrs(dir.Name)
		if _, isSet := names[name]; !isSet {
			return "", unlessDisabled(err)
		}
		values, err := client.GetXAttrs(dir.Name, name)
		return values[name], err
	})
}

// SetAttribute implements storage.Attributer.
func (s *Store) SetAttribute(ctx context.Context, dir storage.Path, name, value string) error {
	return s.do(ctx, "set an attribute of", dir, func(client *gohdfs.Client) error {
		return unlessDisabled(client.SetXAttr(dir.Name, name, value))
	})
}

// unlessDisabled recognises a NameNode that has attributes turned off.
func unlessDisabled(err error) error {
	if remote, ok := errors.AsType[remoteError](err); ok && strings.Contains(remote.Message(), "dfs.namenode.xattrs.enabled") {
		return errors.ErrUnsupported
	}
	return err
}
