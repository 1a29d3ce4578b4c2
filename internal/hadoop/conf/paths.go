package conf

import "strings"

// JoinPaths spells paths as the value of a property such as InputPaths.
func JoinPaths(paths []string) string {
	escaped := make([]string, len(paths))
	for i, path := range paths {
		escaped[i] = strings.ReplaceAll(strings.ReplaceAll(path, `\`, `\\`), ",", `\,`)
	}
	return strings.Join(escaped, ",")
}

// SplitPaths undoes JoinPaths. It drops empty items.
func SplitPaths(list string) []string {
	var paths []string
	var path []byte
	for i := 0; i <= len(list); i++ {
		switch {
		case i == len(list) || list[i] == ',':
			if len(path) > 0 {
				paths = append(paths, string(path))
			}
			path = path[:0]
		case strings.HasPrefix(list[i:], `\,`) || strings.HasPrefix(list[i:], `\\`):
			i++
			fallthrough
		default:
			path = append(path, list[i])
		}
	}
	return paths
}

// SplitPathArgument splits a list as people type it after -input: at commas,
// but not at those inside the braces of a glob. It drops empty items.
func SplitPathArgument(argument string) []string {
	var paths []string
	start, depth := 0, 0
	for i := 0; i <= len(argument); i++ {
		switch {
		case i == len(argument) || argument[i] == ',' && depth == 0:
			if i > start {
				paths = append(paths, argument[start:i])
			}
			start = i + 1
		case argument[i] == '{':
			depth++
		case argument[i] == '}' && depth > 0:
			depth--
		}
	}
	return paths
}

// AddPaths appends to the list of paths that name holds.
func (c *Conf) AddPaths(name string, paths ...string) {
	if len(paths) > 0 {
		list, _ := c.Raw(name)
		c.Set(name, JoinPaths(append(SplitPaths(list), paths...)))
	}
}

// IsVolumeInternal reports whether name is one that the kubelet keeps for itself
// in a ConfigMap or Secret volume, such as ..data. No key may start that way.
func IsVolumeInternal(name string) bool { return strings.HasPrefix(name, "..") }
