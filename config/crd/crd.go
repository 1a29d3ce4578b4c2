// Package crd holds the generated definition of MapReduceJob, so that a manifest
// can be checked by the very rules that a cluster applies.
package crd

import _ "embed"

// YAML is the CustomResourceDefinition.
//
//go:embed lifeboat.dev_mapreducejobs.yaml
var YAML string
