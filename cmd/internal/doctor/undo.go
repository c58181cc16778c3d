package doctor

import (
	"fmt"
	"io"

	"github.com/focus-guard/focus-guard/internal/git"
)

// reportOnUndo says what undo lacks without git. The guard still works, so that does not fail the check.
func reportOnUndo(out io.Writer) {
	if !git.Installed() {
		const effect = "an undo cannot merge with your later edits, nor take back commits"
		fmt.Fprintln(out, "undo: git is missing, so", effect)
		fmt.Fprintln(out, "    mend: install git, and put it on the PATH that your host starts with")
	}
}
