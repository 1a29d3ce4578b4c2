package hdfs

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"strings"
	"syscall"

	gohdfs "github.com/colinmarc/hdfs/v2"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/kerberos"
)

var errClosed = errors.New("the connection to HDFS was closed")

// A remoteError is a Java exception that a server sent.
type remoteError interface {
	error
	gohdfs.Error
}

// explain names the path, and gives an error of the client its reason.
func explain(verb string, path storage.Path, err error) error {
	if err == nil {
		return nil
	}
	if bare, ok := err.(*fs.PathError); ok { //nolint:errorlint // Only the client's own wrapper repeats the path.
		err = bare.Err
	}
	return fmt.Errorf("%s %s: %w", verb, path, classify(err))
}

func classify(err error) error {
	if failure.ReasonOf(err) != failure.Unknown {
		return err
	}
	if remote, ok := errors.AsType[remoteError](err); ok {
		return classifyRemote(remote)
	}
	_, network := errors.AsType[*net.OpError](err)
	text := err.Error()
	switch {
	case errors.Is(err, fs.ErrPermission):
		return failure.Default(failure.Forbidden, err)
	case errors.Is(err, fs.ErrInvalid):
		return failure.Default(failure.InvalidJob, err)
	case gohdfs.IsErrWritePipelineFailed(err):
		return failure.New(failure.HDFSUnavailable, "a DataNode failed: %w", err)
	case isRefusedLogin(text):
		return failure.Default(failure.LoginRefused, err)
	case network, errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, gohdfs.ErrReplicating),
		strings.HasPrefix(text, "no available namenodes"), strings.HasPrefix(text, "no namenode addresses"):
		return failure.New(failure.HDFSUnavailable, "HDFS is not answering: %s", text)
	}
	return err
}

// isRefusedLogin reads text, because the client flattens errors in connecting.
func isRefusedLogin(text string) bool {
	_, cause, inLogin := strings.Cut(text, "SASL handshake: ")
	if !inLogin || kerberos.IsOutage(cause) {
		return false
	}
	for _, passing := range []string{"EOF", "read tcp", "write tcp", "StandbyException", "RetriableException", "expired during"} {
		if strings.Contains(cause, passing) {
			return false
		}
	}
	return true
}

func classifyRemote(remote remoteError) error {
	class := remote.Exception()[strings.LastIndexAny(remote.Exception(), ".$")+1:]
	message, _, _ := strings.Cut(remote.Message(), "\n\tat ")
	message = strings.Join(strings.Fields(message), " ")
	switch {
	case class == "SafeModeException", class == "RetriableException" && strings.Contains(strings.ToLower(message), "safe mode"):
		return failure.New(failure.HDFSSafeMode, "%s", message)
	case class == "RetriableException", class == "StandbyException", class == "NotReplicatedYetException",
		class == "RecoveryInProgressException", strings.Contains(message, "could only be written to"),
		strings.Contains(message, "could only be replicated to"):
		return failure.New(failure.HDFSUnavailable, "%s", message)
	case strings.HasSuffix(class, "QuotaExceededException"), class == "QuotaByStorageTypeExceededException":
		return failure.New(failure.DiskFull, "%s", message)
	case class == "PathComponentTooLongException", class == "MaxDirectoryItemsExceededException":
		return failure.New(failure.LimitExceeded, "%s", message)
	case class == "InvalidPathException", class == "ParentNotDirectoryException", class == "IllegalArgumentException":
		return failure.New(failure.InvalidJob, "%s", message)
	case class == "SnapshotAccessControlException":
		return failure.New(failure.ReadOnly, "%s", message)
	case class == "AuthorizationException":
		return failure.New(failure.LoginRefused, "%s", message)
	case strings.HasSuffix(class, "AccessControlException"):
		return failure.New(failure.Forbidden, "%w: %s", fs.ErrPermission, message)
	case class == "FileNotFoundException":
		return fmt.Errorf("%w: %s", fs.ErrNotExist, message)
	case strings.Contains(message, "destination directory is not empty"):
		return syscall.ENOTEMPTY
	}
	return fmt.Errorf("%s: %s", class, message)
}
