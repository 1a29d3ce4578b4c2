package classdata

import (
	"archive/zip"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Expand replaces each DIR/* with its jars. Like Java, it leaves them in the folder's own order.
func Expand(classPath []string) (entries []string) {
	for _, entry := range classPath {
		if filepath.Base(entry) != "*" {
			entries = append(entries, entry)
			continue
		}
		for _, name := range namesIn(filepath.Dir(entry)) {
			if extension := filepath.Ext(name); extension == ".jar" || extension == ".JAR" {
				entries = append(entries, filepath.Join(filepath.Dir(entry), name))
			}
		}
	}
	return entries
}

// namesIn returns nothing for a folder that cannot be listed, which is what Java finds there.
func namesIn(folder string) []string {
	listing, err := os.Open(folder)
	if err != nil {
		return nil
	}
	defer listing.Close()
	names, _ := listing.Readdirnames(0)
	return names
}

// A jarIndex holds the names at the top of each jar.
type jarIndex map[string][]string

func indexJars(entries []string) (jarIndex, error) {
	index := jarIndex{}
	for _, entry := range entries {
		if info, err := os.Stat(entry); err != nil || info.IsDir() {
			continue
		}
		jar, err := zip.OpenReader(entry)
		if err != nil {
			return nil, err
		}
		names := map[string]bool{}
		for _, file := range jar.File {
			top, _, _ := strings.Cut(file.Name, "/")
			names[top] = true
		}
		index[entry] = slices.Sorted(maps.Keys(names))
		if err := jar.Close(); err != nil {
			return nil, err
		}
	}
	return index, nil
}

// split moves jars ahead of the folders, since an archive covers only jars that come first.
// It stops at a jar that would then hide something, as a log4j.properties would the site's.
func (index jarIndex) split(entries []string) (leading, trailing []string) {
	var passed []string
	for at, entry := range entries {
		names, isJar := index[entry]
		switch {
		case !isJar:
			trailing, passed = append(trailing, entry), append(passed, namesIn(entry)...)
		case slices.ContainsFunc(names, func(name string) bool { return slices.Contains(passed, name) }):
			return leading, append(trailing, entries[at:]...)
		default:
			leading = append(leading, entry)
		}
	}
	return leading, trailing
}
