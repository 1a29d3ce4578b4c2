package docs

import (
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
	"github.com/lifeboat-mr/lifeboat/test/internal/manual"
)

func TestLinksLeadSomewhere(t *testing.T) {
	link, heading := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`), regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation := regexp.MustCompile(`[^\w -]`)
	for _, page := range manual.Pages(t) {
		for _, match := range link.FindAllStringSubmatch(page.Prose, -1) {
			target := page.Name
			if match[1] != "" {
				target = path.Join(path.Dir(page.Name), match[1])
			}
			if _, err := os.Stat(lifeboat.Root(t, target)); err != nil {
				t.Errorf("%s: %v", page.Name, err)
			} else if match[2] != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(read(t, target), -1), func(h []string) bool {
				return strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-") == match[2]
			}) {
				t.Errorf("%s: %s has no heading #%s", page.Name, target, match[2])
			}
		}
	}
}
