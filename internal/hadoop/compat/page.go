package compat

import (
	"cmp"
	"fmt"
	"strings"
)

const introduction = `<!-- Generated from internal/hadoop/compat/table.go by "make generate". Do not edit. -->
# Hadoop compatibility

What the Go engine, which runs [Streaming jobs](streaming.md), builtins and Go programs, does with each Hadoop
property. [Jars](jars.md) run on Hadoop's own task code, which reads its properties itself.

| Verdict | Meaning |
|---|---|
| Honoured | It has the effect that it has on Hadoop. |
| Harmless | It is ignored, and cannot change the output. |
| Needs Java | A Streaming job goes to the Java runner. Any other job is refused, with the property's name. |
| Refused | The job fails before any work, with the property's name. |

A deprecated name counts as the name that replaced it. A property that is not listed is the job's own or the
cluster's: Lifeboat hands it to the job and does nothing else with it.
`

// Page returns the table as a page of the manual.
func Page() string {
	var page strings.Builder
	page.WriteString(introduction)
	for _, s := range table {
		fmt.Fprintf(&page, "\n## %s\n\n| Property | Verdict | Notes |\n|---|---|---|\n", s.title)
		for _, r := range s.rules {
			verdict := cmp.Or(string(r.verdict), "Honoured")
			if r.except != "" {
				verdict += ", unless " + asCode(r.except, " or ")
			}
			fmt.Fprintf(&page, "| %s | %s | %s |\n", asCode(r.names, "<br>"), verdict, r.note)
		}
	}
	return page.String()
}

func asCode(words, separator string) string {
	return "`" + strings.Join(strings.Fields(words), "`"+separator+"`") + "`"
}
