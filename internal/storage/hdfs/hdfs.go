// Package hdfs is the store behind hdfs: paths. It speaks to NameNodes and
// DataNodes directly, with no JVM, and waits out their outages.
package hdfs

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"slices"
	"strings"
	"sync"

	gohdfs "github.com/colinmarc/hdfs/v2"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/outage"
)

// Scheme is the scheme of HDFS paths.
const Scheme = "hdfs"

// A status shows an encryption zone by a flag, or in Hadoop 2 by a bit beside the permissions.
const (
	flagEncrypted       = 2
	permissionEncrypted = 1 << 13
)

// Store is one HDFS cluster.
type Store struct {
	clusterSettings
	job     *settings.Settings
	session *session
	waiter  *outage.Waiter

	identify sync.Once
	identity string // the cluster's one authority in real paths
}

// New returns the cluster that authority names. It connects on first use.
func New(job *settings.Settings, authority string, waiter *outage.Waiter) (*Store, error) {
	s, err := readSettings(job.Conf, authority)
	if err != nil {
		return nil, err
	}
	return &Store{clusterSettings: s, job: job, session: newSession(job, s), waiter: waiter}, nil
}

// Close drops all connections.
func (s *Store) Close() error {
	s.session.close()
	return nil
}

// ask makes calls that may be repeated, until HDFS answers or the wait is over.
func ask[T any](ctx context.Context, s *Store, verb string, path storage.Path, call func(*gohdfs.Client) (T, error)) (T, error) {
	var answer T
	err := s.waiter.Do(ctx, func() (err error) {
		answer, err = interruptibly(ctx, func() (value T, err error) {
			client, err := s.session.client()
			if err == nil {
				value, err = call(client)
			}
			return value, explain(verb, path, s.unlessMisnamed(path, err))
		})
		return err
	})
	return answer, err
}

func (s *Store) do(ctx context.Context, verb string, path storage.Path, call func(*gohdfs.Client) error) error {
	_, err := ask(ctx, s, verb, path, func(client *gohdfs.Client) (struct{}, error) { return struct{}{}, call(client) })
	return err
}

// unlessMisnamed makes an unknown bare name a mistake and not an outage: it is a name
// service that the site files lack. A full host name may leave DNS while its host is down.
func (s *Store) unlessMisnamed(path storage.Path, err error) error {
	if err != nil && strings.HasSuffix(err.Error(), "no such host") &&
		!strings.ContainsAny(path.Authority, ".:") && s.nameNodes[0] == withPort(path.Authority) {
		return failure.New(failure.InvalidJob, "%s is neither a host nor a name service of the site files", path.Authority)
	}
	return err
}

// Stat implements storage.Store.
func (s *Store) Stat(ctx context.Context, path storage.Path) (storage.Info, error) {
	return ask(ctx, s, "stat", path, func(client *gohdfs.Client) (storage.Info, error) {
		info, err := stat(client, path)
		if err != nil {
			return storage.Info{}, err
		}
		return describe(path, info), nil
	})
}

func stat(client *gohdfs.Client, path storage.Path) (fs.FileInfo, error) {
	info, err := client.Stat(path.Name)
	// HDFS calls a path that runs through a file forbidden.
	if errors.Is(err, fs.ErrPermission) && !path.IsRoot() {
		if parent, parentErr := stat(client, path.Dir()); errors.Is(parentErr, fs.ErrNotExist) || parentErr == nil && !parent.IsDir() {
			return nil, fs.ErrNotExist
		}
	}
	return info, err
}

func statusOf(info fs.FileInfo) *gohdfs.FileStatus { return info.Sys().(*gohdfs.FileStatus) }

func isEncrypted(info fs.FileInfo) bool {
	status := statusOf(info)
	return status.GetFlags()&flagEncrypted != 0 || status.GetPermission().GetPerm()&permissionEncrypted != 0 || status.GetFileEncryptionInfo() != nil
}

func describe(path storage.Path, info fs.FileInfo) storage.Info {
	status := statusOf(info)
	described := storage.Info{Path: path, IsDir: info.IsDir(), ModTime: info.ModTime()}
	if !info.IsDir() {
		described.Size, described.BlockSize = info.Size(), int64(status.GetBlocksize())
		described.Version = fmt.Sprintf("%d-%d", status.GetFileId(), status.GetModificationTime())
	}
	var kind string
	switch {
	case status.GetEcPolicy() != nil:
		kind = "erasure-coded"
	case isEncrypted(info):
		kind = "in an encryption zone"
	case info.Mode()&fs.ModeSymlink != 0:
		kind = "a symbolic link"
	default:
		return described
	}
	described.NeedsJava = failure.New(failure.NeedsJava, "%s is %s, which only Hadoop's own client can handle", path, kind)
	return described
}

// List implements storage.Store.
func (s *Store) List(ctx context.Context, dir storage.Path) ([]storage.Info, error) {
	return ask(ctx, s, "list", dir, func(client *gohdfs.Client) ([]storage.Info, error) {
		info, err := stat(client, dir)
		if err != nil {
			return nil, err
		}
		if !info.IsDir() {
			return nil, fmt.Errorf("it is a file: %w", fs.ErrNotExist)
		}
		entries, err := client.ReadDir(dir.Name)
		infos := make([]storage.Info, len(entries))
		for i, entry := range entries {
			infos[i] = describe(dir.Join(entry.Name()), entry)
		}
		// The NameNode compares signed bytes.
		slices.SortFunc(infos, func(a, b storage.Info) int { return strings.Compare(a.Path.Name, b.Path.Name) })
		return infos, err
	})
}

// Mkdir implements storage.Store.
func (s *Store) Mkdir(ctx context.Context, dir storage.Path) error {
	return s.do(ctx, "make folder", dir, func(client *gohdfs.Client) error {
		base := dir.Dir()
		info, err := stat(client, base)
		for errors.Is(err, fs.ErrNotExist) && !base.IsRoot() {
			base = base.Dir()
			info, err = stat(client, base)
		}
		if err != nil {
			return err
		}
		mode, err := s.modeIn(client, base, info, 0o777)
		if err != nil {
			return err
		}
		return client.MkdirAll(dir.Name, mode)
	})
}

// modeIn applies the umask to mode, unless a default ACL of dir takes its place.
func (s *Store) modeIn(client *gohdfs.Client, dir storage.Path, info fs.FileInfo, mode fs.FileMode) (fs.FileMode, error) {
	if !info.(*gohdfs.FileInfo).HasAcl() {
		return mode &^ s.umask, nil
	}
	acl, err := client.GetAclStatus(dir.Name)
	if err != nil {
		return 0, err
	}
	if slices.ContainsFunc(acl.Entries, func(e gohdfs.AclEntry) bool { return e.Scope == gohdfs.AclDefaultScope }) {
		return mode, nil
	}
	return mode &^ s.umask, nil
}

// Rename implements storage.Store.
func (s *Store) Rename(ctx context.Context, from, to storage.Path) error {
	source, err := ask(ctx, s, "rename", from, func(client *gohdfs.Client) (fs.FileInfo, error) { return stat(client, from) })
	if err != nil {
		return err
	}
	tried := false
	return s.do(ctx, "rename", from, func(client *gohdfs.Client) error {
		// An earlier try may have taken effect with its reply lost.
		if tried {
			target, err := stat(client, to)
			if err == nil && statusOf(target).GetFileId() == statusOf(source).GetFileId() {
				return nil
			}
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
		tried = true
		return client.Rename(from.Name, to.Name)
	})
}

// RemoveAll implements storage.Store. Like a job's own committer, it skips the trash.
func (s *Store) RemoveAll(ctx context.Context, path storage.Path) error {
	return s.do(ctx, "remove", path, func(client *gohdfs.Client) error { return client.RemoveAll(path.Name) })
}

// Sync implements storage.Store. A NameNode has logged a change before it answers.
func (*Store) Sync(context.Context, storage.Path) error { return nil }

// Real implements storage.Store. A cluster may be named by its service, by any
// of its NameNodes, or by their addresses.
func (s *Store) Real(ctx context.Context, path storage.Path) (storage.Path, error) {
	s.identify.Do(func() {
		s.identity = strings.ToLower(clusterOf(s.job.Conf, s.nameNodes))
		host, port, _ := net.SplitHostPort(s.identity)
		if addresses, err := net.DefaultResolver.LookupHost(ctx, host); err == nil {
			s.identity = net.JoinHostPort(slices.Min(addresses), port)
		}
	})
	path.Authority = s.identity
	return path, nil
}
