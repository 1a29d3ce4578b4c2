package storage

import (
	"context"
	"io"
)

// MaxRequests is how many of a Bucket's requests one reader or Uploader has under way. One
// connection to a distant store carries a fraction of what a task can take.
const MaxRequests = 4

// RangeSize is what a reader asks a Bucket for when it reads ahead. It is the usual size of an upload's
// pieces, since a store may unpack a whole one to serve any part of it.
const RangeSize = 8 << 20

// RangesIn returns how many ranges a reader has under way in so many bytes. One alone would gain nothing on a stream.
func RangesIn(bytes int) int {
	if bytes < 2*RangeSize {
		return 0
	}
	return min(MaxRequests, bytes/RangeSize)
}

// A Bucket is a store that cannot rename. Instead it holds finished uploads
// back, unseen, until they are completed.
type Bucket interface {
	Store
	// ListPrefix returns the objects beside prefix whose names start with its name.
	ListPrefix(ctx context.Context, prefix Path) ([]Info, error)
	// PutNew writes a small object unless it exists, which is fs.ErrExist.
	PutNew(ctx context.Context, path Path, content []byte) error
	// Remove deletes one object. A missing one is no error.
	Remove(ctx context.Context, path Path) error

	// StartUpload begins an object that stays unseen. It may use memory to send several pieces at once.
	StartUpload(ctx context.Context, path Path, memory int) (Uploader, error)
	// UploadBuffer is how many bytes an Uploader then holds, which is at least one piece.
	UploadBuffer(memory int) int
	// Complete makes an upload seen. It may be repeated. An upload that is gone
	// without having been completed is fs.ErrNotExist.
	Complete(ctx context.Context, dir Path, upload Upload) error
	// Completed reports whether the object at an upload's name came from it.
	Completed(ctx context.Context, dir Path, upload Upload) (bool, error)
	// Cancel drops an upload. One that is gone is no error.
	Cancel(ctx context.Context, dir Path, upload Upload) error
	// OpenUploads returns everyone's unfinished uploads below dir.
	OpenUploads(ctx context.Context, dir Path) ([]Upload, error)
}

// An Uploader streams one object.
type Uploader interface {
	io.Writer
	Abandoner
	// Finish sends what is left. The Upload lacks a Name, which is the caller's to give.
	Finish() (Upload, error)
}

// An Upload is all that is needed to complete an object. Claims store it as
// JSON, so it only ever gains fields.
type Upload struct {
	// Name is relative to the folder that is passed along with the upload.
	Name string `json:"name"`
	ID   string `json:"id"`
	// Tag is stored with the object, and tells it from others of the same name.
	Tag   string   `json:"tag,omitempty"`
	ETags []string `json:"etags,omitempty"`
}
