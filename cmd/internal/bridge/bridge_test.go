package bridge

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/library"
)

// With this variable set, the test program plays Needle's.
const needleVariable = "BRIDGE_TEST_NEEDLE"

func TestMain(m *testing.M) {
	if os.Getenv(needleVariable) != "" {
		os.Exit(actAsNeedle(os.Args[1:]))
	}
	m.Run()
}

// run returns what a command line printed, on either stream.
func run(input string, args ...string) (string, error) {
	root := &cobra.Command{SilenceUsage: true, SilenceErrors: true}
	root.AddCommand(append(Commands(&app.App{}), library.Commands(&app.App{})...)...)
	var out strings.Builder
	root.SetArgs(args)
	root.SetIn(strings.NewReader(input))
	root.SetOut(&out)
	root.SetErr(&out)
	err := root.Execute()
	return out.String(), err
}

// decodeStrictly rejects fields that the service does not know. The fakes spell
// out the services' formats themselves and share no type with the bridges.
func decodeStrictly(r io.Reader, into any) error {
	data, err := io.ReadAll(r)
	if err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

func wantAll(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%q is missing from:\n%.2000s", part, got)
		}
	}
}
