package bridge

import (
	"cmp"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// fakeSemantica refuses whatever the real importer would drop without a word.
type fakeSemantica struct {
	mode         string
	nodes, edges []string
}

func (f *fakeSemantica) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Header.Get("X-API-Key") != "the key" {
		http.Error(w, "invalid or missing API key", http.StatusUnauthorized)
	} else if err := f.importFile(r); err != nil {
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
	}
}

func (f *fakeSemantica) importFile(r *http.Request) error {
	file, header, err := r.FormFile("file")
	f.mode = cmp.Or(r.URL.Query().Get("mode"), "add")
	if err != nil || r.URL.Path != "/api/import" || !strings.HasSuffix(header.Filename, ".json") {
		return fmt.Errorf("no JSON file at %s: %v", r.URL.Path, err)
	}
	var g struct {
		Nodes []struct {
			ID, Type   string
			Properties map[string]any
		}
		Edges []struct{ Source, Target, Type string }
	}
	if err := decodeStrictly(file, &g); err != nil {
		return err
	}
	for _, n := range g.Nodes {
		if n.ID == "" || n.Type == "" || n.Properties["content"] == nil || slices.Contains(f.nodes, n.ID) {
			return fmt.Errorf("bad node %v", n)
		}
		f.nodes = append(f.nodes, n.ID)
	}
	for _, e := range g.Edges {
		if !slices.Contains(f.nodes, e.Source) || !slices.Contains(f.nodes, e.Target) {
			return fmt.Errorf("loose edge %v", e)
		}
		f.edges = append(f.edges, e.Source+" "+e.Type+" "+e.Target)
	}
	return nil
}

// sampleLog has a shared seq, a missing one, and a ref that leads nowhere.
func sampleLog(t *testing.T) string {
	log := filepath.Join(t.TempDir(), "AUDIT.log")
	if err := os.WriteFile(log, []byte(`
{"session":"s","seq":"a","chain":"T1","action":"reset-fired"}
{"session":"s","seq":"b","chain":"T1","action":"subagent-spawn","ref":"gone"}
{"session":"s","seq":"c","chain":"T1/d1","action":"delegate-used","ref":"b"}
{"session":"s","seq":"c","chain":"T2","action":"high-risk-approved","ref":"a"}
{"session":"s","ts":"2026-09-21T14:13:20Z","action":"deny","command":"git push -f"}
`), 0o644); err != nil {
		t.Fatal(err)
	}
	return log
}

func TestSemanticaKeepsEveryNodeAndEdge(t *testing.T) {
	t.Setenv("SEMANTICA_API_KEY", "the key")
	for flags, want := range map[string]string{
		"":                     "add [a b c c~2 s@1790000000000] [b caused c a caused c~2 b spawned c]",
		"--replace --chain T2": "replace [c] []",
	} {
		fake := &fakeSemantica{}
		server := httptest.NewServer(fake)
		args := []string{"bridge", "semantica", sampleLog(t), "--push", server.URL}
		_, err := run("", append(args, strings.Fields(flags)...)...)
		server.Close()
		if got := fmt.Sprintf("%s %v %v", fake.mode, fake.nodes, fake.edges); err != nil || got != want {
			t.Errorf("with %q got %s, %v", flags, got, err)
		}
	}
}

func TestImportWithoutTheKeyNamesItsVariable(t *testing.T) {
	t.Setenv("SEMANTICA_API_KEY", "")
	server := httptest.NewServer(&fakeSemantica{})
	defer server.Close()
	_, err := run("", "bridge", "semantica", sampleLog(t), "--push", server.URL)
	wantAll(t, fmt.Sprint(err), "HTTP 401", "set SEMANTICA_API_KEY")
}

func TestFailedImportSaysSo(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	_, err := run("", "bridge", "semantica", sampleLog(t), "--push", server.URL)
	wantAll(t, fmt.Sprint(err), "5 nodes and 3 edges", "confirmed none", "HTTP 404")
	tooLarge := make([]byte, maxImportBytes+1)
	wantAll(t, fmt.Sprint(importGraph(t.Context(), server.URL, tooLarge, false)), "nothing was sent")
}
