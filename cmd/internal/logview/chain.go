package logview

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
)

func chainCommand(a *app.App) *cobra.Command {
	var filter trail.Filter
	var id string
	var tail uint
	var mermaid bool
	cmd := &cobra.Command{
		Use:   "chain [LOG]",
		Short: "Draw which event led to which",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			log, warnings := trail.LogPath(a.Engine(), args), cmd.ErrOrStderr()
			events, _, err := trail.Load(log, &filter, trail.LoadMeanings(a, warnings), warnings)
			if err == nil {
				events, err = trail.InChain(events, id)
			}
			if err != nil {
				return err
			}
			if tail > 0 && tail < uint(len(events)) {
				events = events[len(events)-int(tail):]
			}
			words := wordingFor(a, trail.IsTerminal(cmd.OutOrStdout()))
			draw, out := words.drawTrees, bufio.NewWriter(cmd.OutOrStdout())
			if mermaid {
				draw = words.drawMermaid
			}
			draw(out, trail.Chains(events))
			return out.Flush()
		},
	}
	filter.AddFlags(cmd)
	cmd.Flags().StringVar(&id, "chain", "", "only the chain `ID` and its delegations")
	cmd.Flags().UintVar(&tail, "tail", 0, "only the last `N` records")
	cmd.Flags().BoolVar(&mermaid, "mermaid", false, "print a Mermaid flowchart")
	return cmd
}

// branch is a line of the tree, and those beneath it.
type branch struct {
	text     string
	children []*branch
}

func (b *branch) add(text string) *branch {
	child := &branch{text: text}
	b.children = append(b.children, child)
	return child
}

// drawTrees hangs each event under its cause, and each delegation under the
// event that started it.
func (w wording) drawTrees(out io.Writer, chains []*trail.Chain) {
	var forest branch
	branches := map[*trail.Event]*branch{}
	for _, chain := range chains {
		var trunk *branch
		if chain.Parent != nil {
			trunk = branches[chain.Origin].add(chainName(chain))
		} else {
			session := trail.Printable(cmp.Or(chain.Session, "(none)"))
			day := clock(chain.Events[0].Time, time.DateOnly)
			trunk = forest.add(fmt.Sprintf("%s  session %s  %s", chainName(chain), session, day))
		}
		for _, event := range chain.Events {
			text := clock(event.Time, time.TimeOnly) + " " + w.summary(event)
			switch {
			case chain.Holds(event.Cause):
				branches[event] = branches[event.Cause].add(text)
			case event.Cause != nil && event.Cause == chain.Origin:
				branches[event] = trunk.add(text)
			default:
				branches[event] = trunk.add(text + w.distantCause(event))
			}
		}
	}
	for i, tree := range forest.children {
		if i > 0 {
			fmt.Fprintln(out)
		}
		fmt.Fprintln(out, tree.text)
		tree.drawChildren(out, "")
	}
}

func chainName(chain *trail.Chain) string { return trail.Printable(cmp.Or(chain.ID, "(no chain)")) }

// distantCause names a cause that is not drawn above its effect.
func (w wording) distantCause(e *trail.Event) string {
	switch {
	case e.Cause != nil:
		return trail.Printable(fmt.Sprintf("  ← %s in %s", w.name(e.Cause), cmp.Or(e.Cause.Chain, "no chain")))
	case e.Ref != "":
		return trail.Printable(fmt.Sprintf("  ← %s, which is not among these records", e.Ref))
	}
	return ""
}

// maxIndent, in bytes, keeps a very long run of causes from growing the output quadratically.
const maxIndent = 120

func (b *branch) drawChildren(out io.Writer, indent string) {
	for i, child := range b.children {
		joint, below := "├─ ", "│  "
		if i == len(b.children)-1 {
			joint, below = "└─ ", "   "
		}
		if len(indent) >= maxIndent {
			below = ""
		}
		fmt.Fprintln(out, indent+joint+child.text)
		child.drawChildren(out, indent+below)
	}
}
