package logview

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
)

// drawMermaid draws a box for each chain, a solid arrow from cause to effect,
// and a dotted one to each delegation.
func (w wording) drawMermaid(out io.Writer, chains []*trail.Chain) {
	fmt.Fprintln(out, "flowchart TD")
	drawn := map[*trail.Event]bool{}
	for i, chain := range chains {
		fmt.Fprintf(out, "  subgraph c%d[\"%s\"]\n    direction TB\n", i+1, mermaidText(chainName(chain)))
		for _, event := range chain.Events {
			label := mermaidText(w.heading(event))
			if event.Evidence != "" {
				label += "<br/>" + mermaidText(event.Evidence)
			}
			fmt.Fprintf(out, "    n%d[\"%s\"]\n", event.Number, label)
			drawn[event] = true
		}
		fmt.Fprintln(out, "  end")
	}
	for _, chain := range chains {
		if chain.Origin != nil {
			fmt.Fprintf(out, "  n%d -.-> n%d\n", chain.Origin.Number, chain.Events[0].Number)
		}
		for i, event := range chain.Events {
			if drawn[event.Cause] && event.Cause != chain.Origin {
				fmt.Fprintf(out, "  n%d --> n%d\n", event.Cause.Number, event.Number)
			} else if i > 0 { // an invisible link keeps the order
				fmt.Fprintf(out, "  n%d ~~~ n%d\n", chain.Events[i-1].Number, event.Number)
			}
		}
	}
}

// mermaidText writes all but plain words as entities, since a label may hold
// HTML, Markdown, formulas and directives.
func mermaidText(text string) string {
	var out strings.Builder
	var previous rune
	for i, r := range trail.Printable(text) {
		startsList := r == '-' && i == 0 || r == '.' && unicode.IsDigit(previous)
		startsLink := r == '.' && unicode.ToLower(previous) == 'w'
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" /,.-", r) && !startsList && !startsLink {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "#%d;", r)
		}
		previous = r
	}
	return out.String()
}
