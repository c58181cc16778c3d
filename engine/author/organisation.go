package author

import (
	"slices"
	"strings"

	"github.com/focus-guard/focus-guard/engine/internal/layer"
	"github.com/focus-guard/focus-guard/engine/internal/lock"
	"github.com/focus-guard/focus-guard/engine/internal/pack"
	"github.com/focus-guard/focus-guard/engine/internal/script"
)

// Locked reports whether the organisation's layer lets no other change a setting.
func (r *Rules) Locked(keys []string) bool {
	return r.governed() != nil && r.governed().Locks().Has(strings.Join(keys, "."))
}

// governed returns the pack in force if an organisation's layer is part of it.
func (r *Rules) governed() *pack.Pack {
	if r.pack == nil && slices.ContainsFunc(r.layers, layer.Layer.IsOrganisation) {
		r.pack = pack.Open(pack.Source{Layers: r.layers, Language: script.Language{}, ReadOnly: true})
	}
	return r.pack
}

// Organisation returns lines for a person on the organisation's layer: where it
// is, what it locks and what it overrules. There are none without such a layer.
func (r *Rules) Organisation() []string {
	rules := r.governed()
	if rules == nil {
		return nil
	}
	lines := []string{"organisation: " + r.places().OrganisationDir()}
	if slices.ContainsFunc(rules.Rejections(), pack.Rejection.IsOrganisations) {
		lines = append(lines, "  locked: everything, until the layer loads")
	} else {
		lines = append(lines, "  locked: "+inWords(rules.Locks()))
	}
	if r.options.NoBuiltin {
		lines = append(lines, "  no effect: --no-builtin")
	}
	for _, overruled := range rules.Overruled() {
		lines = append(lines, "  no effect: "+overruled.Error())
	}
	return lines
}

func inWords(locks lock.Locks) string {
	var words []string
	for _, name := range slices.Sorted(slices.Values(locks.Names())) {
		if setting, value, barred := strings.Cut(name, "="); barred {
			name = setting + " (never " + value + ")"
		} else if kind, areRows := strings.CutPrefix(name, "rows."); areRows {
			name = "every built-in " + kind
		}
		words = append(words, name)
	}
	return strings.Join(words, ", ")
}
