// Lifeboat runs Hadoop MapReduce jobs without Hadoop's services. The one binary
// is the job runner, the operator and, as kubectl-lifeboat, a kubectl plugin.
package main

import (
	"os"

	"github.com/lifeboat-mr/lifeboat/internal/cli"
)

// version is set by the linker.
var version = "dev"

func main() { os.Exit(cli.Main(version, os.Args)) }
