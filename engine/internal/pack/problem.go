package pack

import (
	"cmp"
	"fmt"
	"slices"
)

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
}

func (p Problem) Error() string {
	if p.File == "" {
		return p.Message
	}
	return fmt.Sprintf("%s: %s", p.Position, p.Message)
}

// Rejection says why a layer was left out of a pack.
type Rejection struct {
	Layer    string    `json:"layer"`
	Digest   string    `json:"digest"`
	Problems []Problem `json:"problems"`
}

type problems []Problem

func (list *problems) add(at Position, format string, args ...any) {
	*list = append(*list, Problem{at, fmt.Sprintf(format, args...)})
}

func (list problems) sorted() []Problem {
	slices.SortFunc(list, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(list)
}
