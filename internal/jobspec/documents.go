package jobspec

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	yamlv2 "go.yaml.in/yaml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"k8s.io/apimachinery/pkg/util/json"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/yaml"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

const (
	// maxManifest holds a site's jobs together with their scripts.
	maxManifest = 64 << 20
	// maxDocument is a little more than a cluster takes in one request.
	maxDocument = 4 << 20
	// maxDocumentValues holds a List of a thousand ordinary jobs.
	maxDocumentValues = 200_000
	// maxJobValues is several times what a job with every list full has. The time
	// that the schema takes to refuse values grows with the square of their number.
	maxJobValues = 10_000
)

// eachDocument decodes the YAML or JSON documents of a file, but for the empty ones.
func eachDocument(file io.Reader, visit func(value any) error) error {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxManifest+1))
	if err != nil {
		return err
	}
	if len(data) > maxManifest {
		return failure.New(failure.LimitExceeded, "a manifest holds at most %d MiB", maxManifest>>20)
	}
	// YAML also ends a line at a lone CR and a document at "...". The reader knows neither.
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	text = regexp.MustCompile(`(?m)^\.\.\.([ \t]+#.*|[ \t]*)$`).ReplaceAllString(text, "---")
	documents := utilyaml.NewYAMLReader(bufio.NewReader(strings.NewReader(text)))
	for n := 1; ; n++ {
		document, err := documents.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		var value any
		if err == nil {
			value, err = decodeDocument(document)
		}
		if err == nil && value != nil {
			err = visit(value)
		}
		if err != nil {
			return failure.Default(failure.InvalidJob, fmt.Errorf("document %d: %w", n, err))
		}
	}
}

func decodeDocument(document []byte) (value any, err error) {
	tooLarge := failure.New(failure.LimitExceeded, "a document holds at most %d MiB and %d values, with its aliases spelt out",
		maxDocument>>20, maxDocumentValues)
	if len(document) > maxDocument {
		return nil, tooLarge
	}
	// Aliases share their strings until they become JSON, so they are measured first.
	decoder := yamlv2.NewDecoder(bytes.NewReader(document))
	if err := decoder.Decode(&value); err != nil && err != io.EOF {
		return nil, err
	}
	if values, size := measure(value); values > maxDocumentValues || size > maxDocument {
		return nil, tooLarge
	}
	if err := decoder.Decode(new(any)); err != io.EOF {
		return nil, errors.New(`something follows the first object; put a line of "---" between objects`)
	}
	data, err := yaml.YAMLToJSONStrict(document)
	if err != nil {
		return nil, err
	}
	var object any
	err = json.Unmarshal(data, &object)
	return object, err
}

// measure counts the values in a decoded document, and the bytes of its strings.
func measure(value any) (values, size int) {
	add := func(children ...any) {
		for _, child := range children {
			childValues, childSize := measure(child)
			values, size = values+childValues, size+childSize
		}
	}
	switch typed := value.(type) {
	case string:
		size = len(typed)
	case []any:
		add(typed...)
	case map[any]any:
		for key, child := range typed {
			add(key, child)
		}
	case map[string]any:
		for _, child := range typed {
			add(child)
		}
	}
	return values + 1, size
}
