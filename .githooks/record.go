// Command record notes the result of the pre-push checks in the audit log of
// the current folder. It is no subcommand of the guard, which offers agents no
// way to write records.
package main

import (
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/internal/audit"
)

func main() {
	record := audit.Record{Session: "git", Action: "ci-pre-push", Evidence: strings.Join(os.Args[1:], " ")}
	guard, workspace := engine.New(engine.Options{}), engine.Workspace(".")
	guard.Storage(workspace) // makes the log's folder
	path := guard.AuditLog(workspace)
	if err := audit.AppendWitnessed(filepath.Dir(filepath.Dir(path)), guard.Witness(path), record); err != nil {
		log.Fatal(err)
	}
}
