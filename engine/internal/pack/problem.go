package pack

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/focus-guard/focus-guard/engine/internal/layer"
)

// Rejection says why a file of a layer is not in force as it stands.
type Rejection struct {
	Layer    string          `json:"layer"`
	File     string          `json:"file"`
	Outcome  Outcome         `json:"outcome"`
	Problems []layer.Problem `json:"problems"`
}

// Outcome is what became of a file that does not load.
type Outcome string

// The outcomes, in the words that a person is told.
const (
	LeftOut  Outcome = "it is left out"
	LastGood Outcome = "its last good version stays in force"
	Salvaged Outcome = "only the rest of it is in force"
)

// IsOrganisations reports whether the file is the organisation's.
func (r Rejection) IsOrganisations() bool { return r.Layer == layer.OrganisationName }

// LosesSettings reports whether some of what a config.toml says is not in force in any version.
func (r Rejection) LosesSettings() bool { return r.File == layer.ConfigFile && r.Outcome != LastGood }

// Summary says what happened, without the cause.
func (r Rejection) Summary() string {
	if r.IsOrganisations() {
		return fmt.Sprintf("THE ORGANISATION'S POLICY IS BROKEN, so no other layer may loosen anything. "+
			"Tell whoever keeps it that its %s does not load, and that %s", r.File, r.Outcome)
	}
	if r.File == "" {
		return fmt.Sprintf("The %s rules do not load", r.Layer)
	}
	return fmt.Sprintf("The %s %s does not load, so %s", r.Layer, r.File, r.Outcome)
}

type problems []layer.Problem

func (list *problems) add(at layer.Position, format string, args ...any) {
	*list = append(*list, layer.Problem{Position: at, Message: fmt.Sprintf(format, args...)})
}

func (list problems) sorted() []layer.Problem {
	slices.SortFunc(list, func(a, b layer.Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(list)
}
