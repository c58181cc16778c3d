// Package bridge connects the library, the audit log and the sentinel to
// outside products. No decision of the guard depends on it.
package bridge

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
)

// Commands returns this package's part of the command line.
func Commands(a *app.App) []*cobra.Command {
	return []*cobra.Command{trail.Group("bridge", "Connect to OpenViking, Semantica or Needle",
		vikingCommand(a), semanticaCommand(a), needleCommand())}
}

const maxReply = 4 << 20

// refusal is a server's answer other than success.
type refusal struct {
	status int
	body   string
}

func (r refusal) Error() string {
	return fmt.Sprintf("HTTP %d %s", r.status, trail.Printable(fmt.Sprintf("%.200s", strings.TrimSpace(r.body))))
}

func checkAddress(base string) error {
	if !trail.IsWebAddress(base) {
		return fmt.Errorf("%q is not an http:// or https:// address", base)
	}
	return nil
}

// post follows no redirect, which would hand a key and the data to another server.
func post(ctx context.Context, base, path string, header http.Header, body []byte) ([]byte, error) {
	if err := checkAddress(base); err != nil {
		return nil, err
	}
	address := strings.TrimRight(base, "/") + path
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header = header
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(io.LimitReader(response.Body, maxReply))
	if response.StatusCode/100 != 2 {
		return nil, refusal{response.StatusCode, string(reply)}
	}
	return reply, err
}

func contentType(value string) http.Header { return http.Header{"Content-Type": {value}} }

// encode is for this package's own types, which JSON can always hold.
func encode(value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}
