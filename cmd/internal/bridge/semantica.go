package bridge

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"mime/multipart"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
)

// maxImportBytes is the largest file that Semantica's importer takes.
const maxImportBytes = 50_000_000

const semanticaKey = "SEMANTICA_API_KEY"

// graph has only the names that Semantica's importer knows. It drops any other
// without a word.
type graph struct {
	Nodes []node `json:"nodes"`
	Edges []edge `json:"edges"`
}

type node struct {
	ID         string            `json:"id"`
	Type       string            `json:"type"`
	Properties map[string]string `json:"properties"`
}

type edge struct {
	Source string `json:"source"`
	Target string `json:"target"`
	Type   string `json:"type"`
}

func semanticaCommand(a *app.App) *cobra.Command {
	var chain, address string
	var replace bool
	var filter trail.Filter
	cmd := &cobra.Command{
		Use:   "semantica [LOG]",
		Short: "Export the audit log as a graph for Semantica's Explorer",
		Long:  "Print the audit log as a graph or, with --push, import it with the key in $" + semanticaKey + ".",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if replace && address == "" {
				return errors.New("--replace needs --push")
			}
			events, _, err := trail.Load(trail.LogPath(a.Engine(), args), &filter, nil, cmd.ErrOrStderr())
			if err == nil {
				events, err = trail.InChain(events, chain)
			}
			if err != nil {
				return err
			}
			g := graphOf(events)
			if address == "" {
				_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s\n", encode(g))
				return err
			}
			size := trail.Count(len(g.Nodes), "node") + " and " + trail.Count(len(g.Edges), "edge")
			if err := importGraph(cmd.Context(), address, encode(g), replace); err != nil {
				return fmt.Errorf("the import of %s failed: %w", size, err)
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), "imported", size)
			return err
		},
	}
	filter.AddFlags(cmd)
	cmd.Flags().StringVar(&chain, "chain", "", "export only the chain `ID` and its delegations")
	cmd.Flags().StringVar(&address, "push", "", "import the graph into the Explorer at `URL` instead of printing it")
	cmd.Flags().BoolVar(&replace, "replace", false, "with --push, replace the Explorer's graph instead of adding to it")
	return cmd
}

func graphOf(events []*trail.Event) graph {
	g := graph{Nodes: []node{}, Edges: []edge{}}
	ids, uses := map[*trail.Event]string{}, map[string]int{}
	for _, event := range events {
		// The original's records may lack a seq, or share one.
		id := event.Seq
		if id == "" {
			id = fmt.Sprintf("%s@%d", event.Session, event.Time.UnixMilli())
		}
		if uses[id]++; uses[id] > 1 {
			id = fmt.Sprintf("%s~%d", id, uses[id])
		}
		ids[event] = id
		g.Nodes = append(g.Nodes, node{id, event.Action, properties(event)})
	}
	connect := func(from, to *trail.Event, kind string) {
		if source, exported := ids[from]; exported {
			g.Edges = append(g.Edges, edge{source, ids[to], kind})
		}
	}
	for _, event := range events {
		connect(event.Cause, event, "caused")
	}
	for _, chain := range trail.Chains(events) {
		connect(chain.Origin, chain.Events[0], "spawned")
	}
	return g
}

func properties(event *trail.Event) map[string]string {
	all := map[string]string{
		"content": strings.TrimSuffix(event.Action+": "+event.Evidence, ": "),
		"action":  event.Action, "session": event.Session, "chain": event.Chain,
		"level": event.Level, "evidence": event.Evidence, "statute": event.Statute,
	}
	if !event.Time.IsZero() {
		all["ts"] = event.Time.UTC().Format(time.RFC3339Nano)
	}
	for name, value := range all {
		if value == "" {
			delete(all, name)
		}
	}
	return all
}

func importGraph(ctx context.Context, address string, file []byte, replace bool) error {
	if len(file) > maxImportBytes {
		sizes := fmt.Sprintf("the graph has %d bytes and Semantica takes %d", len(file), maxImportBytes)
		return fmt.Errorf("nothing was sent: %s; choose a part with --since or --chain", sizes)
	}
	mode := "add"
	if replace {
		mode = "replace"
	}
	// Writing to memory cannot fail.
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	part, _ := form.CreateFormFile("file", "focus-guard-audit.json")
	part.Write(file)
	form.Close()

	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	defer cancel()
	header := contentType(form.FormDataContentType())
	if key := os.Getenv(semanticaKey); key != "" {
		header.Set("X-API-Key", key)
	}
	// The importer reads the mode from the query alone, and adds where it finds none.
	if _, err := post(ctx, address, "/api/import?mode="+mode, header, body.Bytes()); err != nil {
		return fmt.Errorf("the server confirmed none of it: %w%s", err, keyAdvice(err))
	}
	return nil
}

// keyAdvice explains the two answers that mean a missing key: the client's, or the server's own.
func keyAdvice(err error) string {
	switch refused, _ := errors.AsType[refusal](err); refused.status {
	case http.StatusUnauthorized:
		return "; set " + semanticaKey + " to the server's key"
	case http.StatusServiceUnavailable:
		return "; the server may have no key yet: start it with one, and set " + semanticaKey + " to the same"
	}
	return ""
}
