package shipping

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// maxLinkBytes is PATH_MAX on Linux.
const maxLinkBytes = 4096

// unpack makes a folder of an archive. As on YARN, the name of the source says
// what kind it is, and one of an unknown kind is shipped as it is.
func (t *tree) unpack(name string, source storage.Info, content io.Reader) error {
	var read func(*tree, io.Reader) error
	switch base := strings.ToLower(source.Path.Base()); {
	case strings.HasSuffix(base, ".zip"), strings.HasSuffix(base, ".jar"):
		read = (*tree).readZip
	case strings.HasSuffix(base, ".tar.gz"), strings.HasSuffix(base, ".tgz"), strings.HasSuffix(base, ".tar"):
		read = (*tree).readTar
	default:
		monitor.From(t.ctx).Note("%s does not end in .zip, .jar, .tar, .tar.gz or .tgz, so it was not unpacked", source.Path)
		return t.addFile(name, source.Size, true, content)
	}
	folder, err := t.below(name)
	if err != nil {
		return err
	}
	defer folder.root.Close()
	if err = read(folder, content); t.ctx.Err() != nil {
		return err
	}
	return failure.Default(failure.InputCorrupt, failure.OfDisk(err))
}

// entryName refuses a name that leads out of the folder. Like tar, it drops a leading slash.
func entryName(name string) (string, error) {
	clean := path.Clean(strings.TrimLeft(name, "/"))
	if !filepath.IsLocal(clean) {
		return "", errors.New("it lies outside the archive's folder")
	}
	return clean, nil
}

func (t *tree) readTar(content io.Reader) error {
	buffered := bufio.NewReaderSize(content, 64<<10)
	content = buffered
	// Like tar, go by the content: a browser may have unzipped a download.
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		unzipped, err := gzip.NewReader(buffered)
		if err != nil {
			return err
		}
		content = unzipped
	}
	archive := tar.NewReader(content)
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return checkTrailer(content)
		} else if err != nil {
			return err
		}
		if err := t.addTarEntry(header, archive); err != nil {
			return fmt.Errorf("entry %q: %w", header.Name, err)
		}
	}
}

// checkTrailer reads on past a tar's padding, to where gzip keeps its checksum.
func checkTrailer(content io.Reader) error {
	const maxPadding = 16 << 20
	_, err := io.Copy(io.Discard, io.LimitReader(content, maxPadding))
	if errors.Is(err, gzip.ErrHeader) {
		return nil // What follows the compressed stream is not part of it.
	}
	return err
}

func (t *tree) addTarEntry(header *tar.Header, content io.Reader) error {
	name, err := entryName(header.Name)
	if err != nil {
		return err
	}
	switch header.Typeflag {
	case tar.TypeDir:
		return t.addFolder(name)
	case tar.TypeReg, tar.TypeGNUSparse:
		return t.addFile(name, header.Size, true, content)
	case tar.TypeSymlink:
		// A link may point anywhere, as a virtual environment's do. Nothing is
		// ever written through one that leads out.
		return t.addLink(name, header.Linkname, t.root.Symlink)
	case tar.TypeLink:
		target, err := entryName(header.Linkname)
		if err != nil {
			return err
		}
		return t.addLink(name, target, t.root.Link)
	}
	return t.take(1, header.Size) // Devices and pipes are left out.
}

func (t *tree) readZip(content io.Reader) error {
	// A zip is read from its end, which not every store can do cheaply.
	spool, err := os.CreateTemp(t.root.Name(), "zip")
	if err != nil {
		return err
	}
	defer spool.Close()
	if err := os.Remove(spool.Name()); err != nil {
		return err
	}
	size, err := io.Copy(spool, content)
	if err != nil {
		return err
	}
	archive, err := zip.NewReader(spool, size)
	if err != nil {
		return err
	}
	// The index tells the whole size, so a refusal need not wait for the unpacking.
	trial := *t.quota
	for _, file := range archive.File {
		if err := trial.take(1, int64(file.UncompressedSize64)); err != nil {
			return err
		}
	}
	for _, file := range archive.File {
		if err := t.addZipEntry(file); err != nil {
			return fmt.Errorf("entry %q: %w", file.Name, err)
		}
	}
	return nil
}

func (t *tree) addZipEntry(file *zip.File) error {
	name, err := entryName(file.Name)
	if err != nil {
		return err
	}
	if file.Mode().IsDir() {
		return t.addFolder(name)
	}
	content, err := file.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	if file.Mode()&fs.ModeSymlink != 0 {
		target, err := io.ReadAll(io.LimitReader(content, maxLinkBytes))
		if err != nil {
			return err
		}
		return t.addLink(name, string(target), t.root.Symlink)
	}
	if err := t.addFile(name, int64(file.UncompressedSize64), true, content); err != nil {
		return err
	}
	_, err = io.Copy(io.Discard, content) // The checksum is checked at the end.
	return err
}
