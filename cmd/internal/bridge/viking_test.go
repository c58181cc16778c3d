package bridge

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// fakeViking enforces OpenViking's documented formats and limits.
type fakeViking struct {
	folder  string
	files   map[string]string
	batches []int            // the operations in each
	fail    http.HandlerFunc // answers the second batch, if set
}

func serveViking(t *testing.T) *fakeViking {
	fake, mux := &fakeViking{files: map[string]string{}}, http.NewServeMux()
	mux.HandleFunc("POST /api/v1/fs/mkdir", fake.mkdir)
	mux.HandleFunc("POST /api/v1/content/batch-write", fake.batchWrite)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if key := r.Header.Get("X-API-Key"); key != "right-key" || r.Header.Get("Content-Type") != "application/json" {
			http.Error(w, "unknown key "+key, http.StatusUnauthorized)
			return
		}
		mux.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	t.Setenv("OPENVIKING_URL", server.URL+"/")
	t.Setenv("OPENVIKING_API_KEY", "right-key")
	return fake
}

func (f *fakeViking) mkdir(w http.ResponseWriter, r *http.Request) {
	var request struct{ URI, Description string }
	if err := decodeStrictly(r.Body, &request); err != nil || request.URI != "viking://resources/focus-guard-library/" {
		http.Error(w, fmt.Sprint(request, err), http.StatusUnprocessableEntity)
	} else if f.folder != "" {
		http.Error(w, "exists", http.StatusConflict)
	} else {
		f.folder = request.URI
	}
}

func (f *fakeViking) batchWrite(w http.ResponseWriter, r *http.Request) {
	var request struct {
		Root       string `json:"root_uri"`
		Operations []struct{ URI, Content, Mode string }
		Wait       bool
	}
	err := decodeStrictly(http.MaxBytesReader(w, r.Body, 16<<20), &request)
	count := len(request.Operations)
	if err != nil || request.Root+"/" != f.folder || !request.Wait || count == 0 || count > 256 {
		http.Error(w, fmt.Sprint(count, " operations: ", err), http.StatusUnprocessableEntity)
		return
	}
	if f.batches = append(f.batches, len(request.Operations)); len(f.batches) == 2 && f.fail != nil {
		f.fail(w, r)
		return
	}
	result, seen := map[string][]string{}, map[string]bool{}
	for _, op := range request.Operations {
		if seen[op.URI] || op.Mode != "upsert" || !strings.HasPrefix(op.URI, f.folder) || len(op.Content) > 8<<20 {
			http.Error(w, op.URI, http.StatusUnprocessableEntity)
			return
		}
		fate := "created"
		if f.files[op.URI] == op.Content {
			fate = "unchanged"
		}
		seen[op.URI], f.files[op.URI], result[fate] = true, op.Content, append(result[fate], op.URI)
	}
	json.NewEncoder(w).Encode(map[string]any{"status": "ok", "result": result})
}

// libraryOf builds a library with a block for each body, and moves there.
func libraryOf(t *testing.T, bodies ...string) {
	t.Chdir(t.TempDir())
	var notes strings.Builder
	for i, body := range bodies {
		fmt.Fprintf(&notes, "## 经验 %d\n%s\n", i+1, body)
	}
	if err := os.WriteFile("notes.md", []byte(notes.String()), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := run("", "library", "build", "--src", ".", "--out", "lib"); err != nil {
		t.Fatal(err)
	}
}

func push() (string, error) { return run("", "bridge", "viking", "--lib", "lib", "--push") }

func TestVikingTakesAnyNumberOfBlocksAndTakesThemAgain(t *testing.T) {
	fake := serveViking(t)
	libraryOf(t, slices.Repeat([]string{"text"}, 513)...)
	for range 2 {
		out, err := push()
		wantAll(t, fmt.Sprint(out, err), "stored 513 blocks", "<nil>")
	}
	if !slices.Equal(fake.batches, []int{256, 256, 1, 256, 256, 1}) {
		t.Errorf("sent batches of %v", fake.batches)
	}
	want, _ := os.ReadFile(filepath.Join("lib", "B513-经验-513.md"))
	if got := fake.files[fake.folder+"B513-经验-513.md"]; got == "" || got != string(want) {
		t.Errorf("stored %q, want %q", got, want)
	}
}

func TestVikingLimitsCountEncodedBytes(t *testing.T) {
	fake := serveViking(t)
	libraryOf(t, "a", "b", "too large", "too large once encoded", "e")
	quotes := strings.Repeat(`"`, 5<<20) // twice as long in JSON
	for i, content := range []string{quotes, quotes, strings.Repeat("x", 8<<20+1), strings.Repeat("\x01", 3<<20)} {
		if err := os.WriteFile(fmt.Sprintf("lib/B00%d-经验-%[1]d.md", i+1), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	out, err := push()
	wantAll(t, fmt.Sprint(out, err), "stored 3 blocks", "left out B003", "left out B004")
	if !slices.Equal(fake.batches, []int{1, 2}) {
		t.Errorf("sent batches of %v", fake.batches)
	}
}

func replying(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) }
}

func TestFailedUploadSaysWhatBecameOfEachBlock(t *testing.T) {
	libraryOf(t, slices.Repeat([]string{"text"}, 514)...)
	for cause, fail := range map[string]http.HandlerFunc{
		`HTTP 500 disk\x1b full`: func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "disk\x1b full", 500) },
		"no batch write":         http.NotFound,
		"HTTP 307": func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, "/elsewhere", http.StatusTemporaryRedirect)
		},
		"HTTP 200 <html>":        replying("<html>"),
		"leaves out some blocks": replying(`{"status":"ok","result":{}}`),
		"no rights for [redacted]": func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprintf(w, `{"status":"error","error":"no rights for %s"}`, r.Header.Get("X-API-Key"))
		},
		"batch-write": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		serveViking(t).fail = fail
		out, err := push()
		fates := []string{"stored (256): B001 ", "sent but not confirmed (256): B257 ", "not sent (2): B513 B514\n"}
		wantAll(t, fmt.Sprint(out, err), append(fates, cause)...)
	}
}

func TestWrongOrMissingKeySendsNothing(t *testing.T) {
	fake := serveViking(t)
	libraryOf(t, "text")
	for key, want := range map[string]string{
		"":          "OPENVIKING_API_KEY is not set; nothing was sent",
		"wrong-key": "HTTP 401 unknown key [redacted]",
	} {
		t.Setenv("OPENVIKING_API_KEY", key)
		_, err := push()
		wantAll(t, fmt.Sprint(err), want)
	}
	if len(fake.batches) > 0 {
		t.Errorf("sent batches of %v", fake.batches)
	}
}
