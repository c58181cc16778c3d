package hosts

import (
	"encoding/json"
	"fmt"
	"path/filepath"

	"github.com/focus-guard/focus-guard/cmd/internal/install/edit"
	"github.com/focus-guard/focus-guard/cmd/internal/install/plan"
	"github.com/focus-guard/focus-guard/engine"
)

// flaws asks the rules what makes a host drop a settings file. The file goes by its usual
// name, since a variable may have moved it. Rules that cannot answer are reported on their own.
func (s *Setup) flaws(usualName string, doc *edit.JSON) (found []string) {
	args := map[string]any{"path": filepath.ToSlash(usualName), "document": json.RawMessage(doc.Get("@this").Raw)}
	_ = s.Engine.Call(engine.Caller{Cwd: s.Workspace}, "host-flaws", args, &found)
	return found
}

func (m *Mount) checkFlaws(flaws []string, file string) {
	for _, flaw := range flaws {
		m.Report("correct it", "%s, so the host drops all of %s, and the guard with it", flaw, file)
	}
}

func refuseFlawed(p *plan.Plan, flaws []string, file string) {
	if len(flaws) > 0 {
		p.Refuse(file, fmt.Errorf("%s, so the host drops the whole file: correct that", flaws[0]))
	}
}
