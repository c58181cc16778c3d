package author

import "github.com/focus-guard/focus-guard/engine"

// Warnings returns what the rules in force find unwise, though not faulty, in
// the settings. It is empty if they declare no command "warnings".
func (r *Rules) Warnings() (warnings []string) {
	if err := engine.New(r.options).Call(engine.Caller{Cwd: r.workspace}, "warnings", nil, &warnings); err != nil {
		return nil // a fault of the rules is for Check to report
	}
	return warnings
}
