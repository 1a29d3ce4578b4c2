package hdfs

import (
	"context"
	"errors"
	"io/fs"

	gohdfs "github.com/colinmarc/hdfs/v2"

	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// Anchor implements storage.Store.
func (s *Store) Anchor(ctx context.Context, dir storage.Path) (string, error) {
	return ask(ctx, s, "inspect", dir, func(client *gohdfs.Client) (string, error) {
		info, err := stat(client, dir)
		if err != nil {
			return "", err
		}
		// Hadoop 2 has no other sign of one.
		if _, err := client.Stat(dir.Name + "/.snapshot"); !errors.Is(err, fs.ErrNotExist) {
			return "a snapshot root", err
		}
		if isEncrypted(info) {
			if root, err := isZoneRoot(client, dir); root || err != nil {
				return "the root of an encryption zone", err
			}
		}
		summary, err := client.GetContentSummary(dir.Name)
		if err != nil || summary.NameQuota() < 0 && summary.SpaceQuota() < 0 {
			return "", err
		}
		return "a folder with a quota", nil
	})
}

// isZoneRoot reports whether an encrypted folder starts a zone.
func isZoneRoot(client *gohdfs.Client, dir storage.Path) (bool, error) {
	parent, err := stat(client, dir.Dir())
	if err != nil || !isEncrypted(parent) {
		return true, err
	}
	// Only this attribute shows a zone inside another.
	attributes, err := client.ListXAttrs("/.reserved/raw" + dir.Name)
	_, root := attributes["raw.hdfs.crypto.encryption.zone"]
	return root, err
}
