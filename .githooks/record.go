// Command record notes the result of the pre-push checks in the audit log of
// the current folder. It is no subcommand of the guard, which offers agents no
// way to write records.
package main

import (
	"log"
	"os"
	"strings"

	"github.com/focus-guard/focus-guard/internal/audit"
)

func main() {
	record := audit.Record{Session: "git", Action: "ci-pre-push", Evidence: strings.Join(os.Args[1:], " ")}
	if err := audit.Append(".", record); err != nil {
		log.Fatal(err)
	}
}
