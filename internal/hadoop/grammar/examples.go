package grammar

import (
	"maps"
	"slices"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// Examples gives the arguments of each program of Hadoop's examples jar that
// Lifeboat has built in. Only the last argument may be optional.
var Examples = map[string]string{
	"grep":         "INPUT OUTPUT REGEX [GROUP]",
	"teragen":      "ROWS OUTPUT",
	"terasort":     "INPUT OUTPUT",
	"teravalidate": "INPUT OUTPUT",
	"wordcount":    "INPUT... OUTPUT",
}

// An Example is a call of one of the Examples.
type Example struct {
	Name, Output string
	// Own holds the arguments other than the paths.
	Input, Own []string
}

// ReadExample sorts args by their meaning to the program name.
func ReadExample(name string, args []string) (Example, error) {
	e, slots := Example{Name: name}, strings.Fields(Examples[name])
	if len(slots) == 0 {
		return e, failure.New(failure.InvalidJob, "there is no builtin %q: choose from %s", name, strings.Join(ExampleNames(), ", "))
	}
	for slots[0] == "INPUT..." && len(slots) < len(args) {
		slots = slices.Insert(slots, 0, slots[0])
	}
	if len(args) > len(slots) || len(args) < len(slots) && !strings.HasPrefix(slots[len(args)], "[") {
		return e, failure.New(failure.InvalidJob, "usage: lifeboat builtin %s [generic options] %s", name, Examples[name])
	}
	for i, arg := range args {
		switch slots[i] {
		case "INPUT", "INPUT...":
			e.Input = append(e.Input, arg)
		case "OUTPUT":
			e.Output = arg
		default:
			e.Own = append(e.Own, arg)
		}
	}
	return e, nil
}

// Args undoes ReadExample.
func (e Example) Args() (args []string) {
	for slot := range strings.FieldsSeq(Examples[e.Name]) {
		switch slot {
		case "INPUT":
			args = append(args, strings.Join(e.Input, ","))
		case "INPUT...":
			args = append(args, e.Input...)
		case "OUTPUT":
			args = append(args, e.Output)
		default:
			args, e.Own = append(args, e.Own...), nil
		}
	}
	return args
}

// ExampleNames lists the Examples in order.
func ExampleNames() []string { return slices.Sorted(maps.Keys(Examples)) }
