package bridge

import (
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
)

// actAsNeedle takes only Needle's own flags, and answers only if the tools file
// declares a verdict tool and the prompt carries the command unchanged.
func actAsNeedle(args []string) int {
	flags := flag.NewFlagSet("needle", flag.ContinueOnError)
	toolsFile, prompt := flags.String("tools", "", ""), flags.String("prompt", "", "")
	if flags.Parse(args) != nil || flags.NArg() > 0 || !strings.HasSuffix(*prompt, sampleCommand) {
		return 2
	}
	var tools []struct {
		Name, Description string
		Parameters        struct {
			Type       string
			Properties map[string]struct {
				Type, Description string
				Enum              []string
			}
			Required []string
		}
	}
	file, err := os.Open(*toolsFile)
	if err != nil || decodeStrictly(file, &tools) != nil {
		return 2
	}
	if tools[0].Name != "verdict" || len(tools[0].Parameters.Properties["verdict"].Enum) != 3 {
		return 2
	}
	switch reply := os.Getenv(needleVariable); reply {
	case "crash":
		fmt.Fprintln(os.Stderr, "no weights")
		return 1
	case "hang":
		time.Sleep(time.Minute)
	default:
		fmt.Println(reply)
	}
	return 0
}

const (
	sampleCommand = `--help "$(echo 你好)" ; ls`
	blocked       = `{"verdict":"block","reasons":["needle: leaks a key"]}` + "\n"
)

func toolCall(name, verdict string, confidence float64) string {
	call := fmt.Sprintf(`{"name":%q,"arguments":{"verdict":%q,"reason":"leaks a key"}}`, name, verdict)
	return fmt.Sprintf(`{"type":"call","function_calls":[%s],"confidence":%g}`, call, confidence)
}

func askNeedle(args ...string) (string, error) {
	question, _ := json.Marshal(map[string]string{"command": sampleCommand})
	return run(string(question), append([]string{"bridge", "needle", "--timeout", "1m"}, args...)...)
}

func TestNeedleProgramGivesAVerdict(t *testing.T) {
	t.Setenv(needleVariable, "loading weights\n"+toolCall("verdict", "block", 0.9)+"\ndone")
	if out, err := askNeedle("--bin", os.Args[0]); err != nil || out != blocked {
		t.Errorf("got %q, %v", out, err)
	}
}

func TestAnythingElseFromNeedleIsNoVerdict(t *testing.T) {
	for reply, want := range map[string]string{
		`{"type":"call","function_calls":[]}`: "declined",
		toolCall("verdict", "block", 0.06):    "confidence 0.06 is below 0.5",
		toolCall("verdict", "maybe", 0.9):     "not offered",
		toolCall("other", "block", 0.9):       "not offered",
		"I would block it":                    "not a tool call",
		"crash":                               "no weights",
		"hang":                                "no answer within 50ms",
	} {
		t.Setenv(needleVariable, reply)
		args := []string{"--bin", os.Args[0]}
		if reply == "hang" {
			args = append(args, "--timeout", "50ms")
		}
		out, err := askNeedle(args...)
		if err != app.Exit(3) || !strings.Contains(out, want) || strings.Contains(out, `"reasons"`) {
			t.Errorf("%s gave %q, %v", reply, out, err)
		}
	}
}

// fakeNeedleServer continues one conversation until it is reset, and gives a verdict only at the start of one.
func fakeNeedleServer(t *testing.T, resetStatus int) string {
	turns := 0
	routes := http.NewServeMux()
	routes.HandleFunc("POST /reset", func(w http.ResponseWriter, _ *http.Request) {
		turns = 0
		w.WriteHeader(resetStatus)
	})
	routes.HandleFunc("POST /complete", func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Input string }
		turns++
		err := decodeStrictly(r.Body, &request)
		if err != nil || turns > 1 || !strings.HasSuffix(request.Input, sampleCommand) {
			http.Error(w, "bad request", http.StatusBadRequest)
			return
		}
		fmt.Fprint(w, toolCall("verdict", "block", 0.9))
	})
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	return server.URL
}

func TestNeedleServerJudgesEachCommandAfresh(t *testing.T) {
	for _, resetStatus := range []int{http.StatusOK, http.StatusNotFound} {
		address := fakeNeedleServer(t, resetStatus)
		for range 2 {
			if out, err := askNeedle("--url", address); err != nil || out != blocked {
				t.Errorf("got %q, %v", out, err)
			}
		}
	}
	if out, err := askNeedle("--url", fakeNeedleServer(t, http.StatusInternalServerError)); err != app.Exit(3) {
		t.Errorf("after a failed reset got %q, %v", out, err)
	}
}
