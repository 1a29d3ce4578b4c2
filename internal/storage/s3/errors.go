package s3

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"slices"
	"strings"

	"github.com/aws/smithy-go"
	smithyhttp "github.com/aws/smithy-go/transport/http"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// explain names the path, and gives an error of the SDK its reason.
func explain(ctx context.Context, verb string, path storage.Path, err error) error {
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	}
	return fmt.Errorf("%s %s: %w", verb, path, classify(err))
}

func classify(err error) error {
	if failure.ReasonOf(err) != failure.Unknown {
		return err
	}
	if answer, ok := errors.AsType[smithy.APIError](err); ok {
		return classifyAnswer(statusOf(err), answer)
	}
	if untrusted, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return failure.New(failure.InvalidJob, "%w; AWS_CA_BUNDLE names a file of certificates to trust", untrusted)
	}
	if errors.Is(err, http.ErrSchemeMismatch) {
		return failure.New(failure.InvalidJob, "the endpoint does not speak HTTPS; start fs.s3a.endpoint with http://")
	}
	if network, ok := errors.AsType[*net.OpError](err); ok {
		return failure.New(failure.StoreUnavailable, "the store is not answering: %v", network)
	}
	_, unsent := errors.AsType[*smithyhttp.RequestSendError](err)
	_, garbled := errors.AsType[*smithy.DeserializationError](err)
	if unsent || garbled || errors.Is(err, io.ErrUnexpectedEOF) {
		return failure.New(failure.StoreUnavailable, "the store is not answering: %v", err)
	}
	return err
}

func classifyAnswer(status int, answer smithy.APIError) error {
	code := answer.ErrorCode()
	text := strings.TrimSuffix(code+": "+answer.ErrorMessage(), ": ")
	switch code {
	case "InvalidAccessKeyId", "SignatureDoesNotMatch", "ExpiredToken", "InvalidToken", "TokenRefreshRequired",
		"AuthorizationHeaderMalformed", "RequestTimeTooSkewed":
		// These messages may quote the credentials.
		return failure.New(failure.LoginRefused, "the store refused the credentials: %s", code)
	case "NoSuchBucket":
		return failure.New(failure.InvalidJob, "the bucket does not exist")
	case "InvalidObjectState":
		return failure.New(failure.InputMissing, "the object is archived: %s", text)
	case "QuotaExceeded", "XMinioStorageFull":
		return failure.New(failure.DiskFull, "%s", text)
	case "RequestTimeout", "ConditionalRequestConflict", "OperationAborted", "IncompleteBody", "BadDigest", "InternalError", "SlowDown":
		return failure.New(failure.StoreUnavailable, "%s", text)
	}
	switch {
	case status == http.StatusNotFound:
		return fs.ErrNotExist
	case status == http.StatusPreconditionFailed:
		return fs.ErrExist
	case status == http.StatusForbidden, status == http.StatusUnauthorized:
		return failure.New(failure.Forbidden, "%w: %s", fs.ErrPermission, text)
	case status == http.StatusNotImplemented:
		return failure.New(failure.Unsupported, "%w: %s", errors.ErrUnsupported, text)
	case status == http.StatusInsufficientStorage:
		return failure.New(failure.DiskFull, "%s", text)
	case status >= http.StatusInternalServerError, status == http.StatusTooManyRequests, status == http.StatusRequestTimeout:
		return failure.New(failure.StoreUnavailable, "the store answers %d %s", status, text)
	}
	return fmt.Errorf("the store answers %d %s", status, text)
}

func responseOf(err error) *http.Response {
	if e, ok := errors.AsType[*smithyhttp.ResponseError](err); ok && e.Response != nil && e.Response.Response != nil {
		return e.Response.Response
	}
	return &http.Response{}
}

func statusOf(err error) int { return responseOf(err).StatusCode }

// redirectedTo returns the bucket's region if err says that it lies in another.
func redirectedTo(err error) string {
	if err == nil {
		return ""
	}
	if r := responseOf(err); r.StatusCode == http.StatusMovedPermanently || r.StatusCode == http.StatusBadRequest {
		return r.Header.Get("X-Amz-Bucket-Region")
	}
	return ""
}

// mayHaveExpired reports whether new credentials could cure err. The answer to a
// HEAD request has no body, so there an expired token is only a bad request.
func mayHaveExpired(err error) bool {
	answer, ok := errors.AsType[smithy.APIError](err)
	return ok && slices.Contains([]string{"ExpiredToken", "TokenRefreshRequired", "BadRequest"}, answer.ErrorCode())
}
