// Command gen writes the compatibility page to the file that it is given.
package main

import (
	"log"
	"os"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/compat"
)

func main() {
	if err := os.WriteFile(os.Args[1], []byte(compat.Page()), 0o644); err != nil {
		log.Fatal(err)
	}
}
