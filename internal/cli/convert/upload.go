package convert

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/local"
	"github.com/lifeboat-mr/lifeboat/internal/storage/router"
)

// defaultUploadDir is relative, and so lies in the user's home on HDFS or S3.
const defaultUploadDir = ".lifeboat/uploads"

// unsafeInURI matches what a list, a glob or an alias would give a meaning.
var unsafeInURI = regexp.MustCompile(`[^\w.-]`)

// upload copies a local file to DIR/SHA256/NAME, unless it is there, and returns
// its URI with alias. The URI is empty if no folder is known that a pod can reach.
func (c *converter) upload(name, alias string) (uri string, err error) {
	store, err := router.Open(c.settings)
	if err != nil {
		return "", err
	}
	defer store.Close()
	dir, err := store.Resolve(cmp.Or(c.options.UploadDir, defaultUploadDir))
	switch {
	case err != nil:
		return "", err
	case dir.Scheme != local.Scheme, c.mounted(dir.Name):
	case c.options.UploadDir == "":
		return "", nil
	default:
		return "", invalid("--upload-to: a pod cannot reach %s; name a folder on hdfs:, s3a: or a --claim", dir)
	}

	file, err := os.Open(name)
	if err != nil {
		return "", failure.OfDisk(err)
	}
	defer file.Close()
	digest := sha256.New()
	size, err := io.Copy(digest, file)
	if err != nil {
		return "", failure.OfDisk(err)
	}
	sum := fmt.Sprintf("%x", digest.Sum(nil))
	target := dir.Join(sum).Join(unsafeInURI.ReplaceAllString(filepath.Base(name), "_"))
	ctx := context.Background()
	if info, err := store.Stat(ctx, target); err != nil || info.Size != size {
		if err = storage.UnlessMissing(err); err == nil {
			err = put(ctx, store, io.NewSectionReader(file, 0, size), sum, target)
		}
		if err != nil {
			return "", fmt.Errorf("upload %s (--upload-to names another place): %w", name, err)
		}
	}
	c.note("%s is at %s, which stays until you delete it.", name, target)
	if alias == target.Base() {
		return target.String(), nil
	}
	return target.String() + "#" + alias, nil
}

// put makes target appear whole or not at all, and only if content has the digest sum.
func put(ctx context.Context, store storage.FS, content io.Reader, sum string, target storage.Path) (err error) {
	// An object appears at once anyway, and a bucket cannot rename.
	draft := target
	if store.Bucket(target) == nil {
		draft = target.Dir().Join(".upload-" + rand.Text())
		if err := store.Mkdir(ctx, target.Dir()); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, store.RemoveAll(ctx, draft)) }()
	}
	w, err := store.Create(ctx, draft)
	if errors.Is(err, fs.ErrExist) {
		return nil // Another submit has just uploaded the same.
	} else if err != nil {
		return err
	}
	digest := sha256.New()
	if _, err = io.Copy(w, io.TeeReader(content, digest)); err == nil && fmt.Sprintf("%x", digest.Sum(nil)) != sum {
		err = failure.New(failure.InputChanged, "the file changed while it was read")
	}
	if err != nil {
		storage.Abandon(w)
		return err
	}
	if err := w.Close(); err != nil || draft == target {
		return err
	}
	return store.Rename(ctx, draft, target)
}
