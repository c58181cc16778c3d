package layer

import "fmt"

// Position is a line of a rule file. Line is 0 where there is none to name.
type Position struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Problem is a fault in a rule file.
type Problem struct {
	Position
	Message string `json:"message"`
	// Orphan is set for a row that names an extension of a file which was left out.
	Orphan bool `json:"-"`
}

func (p Problem) Error() string {
	if p.File == "" {
		return p.Message
	}
	return fmt.Sprintf("%s: %s", p.Position, p.Message)
}
