// Package crd holds the generated definitions of Lifeboat's resources, so that a
// manifest can be checked by the very rules that a cluster applies.
package crd

import _ "embed"

// YAML is the CustomResourceDefinition of MapReduceJob.
//
//go:embed lifeboat.dev_mapreducejobs.yaml
var YAML string

// ClassYAML is that of MapReduceClass.
//
//go:embed lifeboat.dev_mapreduceclasses.yaml
var ClassYAML string

// ScheduleYAML is that of MapReduceSchedule.
//
//go:embed lifeboat.dev_mapreduceschedules.yaml
var ScheduleYAML string
