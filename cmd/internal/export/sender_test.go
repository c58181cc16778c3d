package export

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	sdklog "go.opentelemetry.io/otel/sdk/log"

	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
	"github.com/focus-guard/focus-guard/internal/audit"
)

// flaky takes a number of batches, and is then down. .ci/collector tests the real thing.
type flaky struct {
	sdklog.Exporter
	batches int
	bodies  []string
}

func (f *flaky) Export(_ context.Context, records []sdklog.Record) error {
	if f.batches--; f.batches < 0 {
		return errors.New("connection refused")
	}
	for _, record := range records {
		f.bodies = append(f.bodies, record.Body().AsString())
	}
	return nil
}

func TestAnEndpointThatFailsHalfWayGetsEachRecordOnce(t *testing.T) {
	workspace := t.TempDir()
	written := slices.Repeat([]audit.Record{{Action: "deny"}}, 2*batchRecords+1)
	if err := audit.Append(workspace, written...); err != nil {
		t.Fatal(err)
	}
	logs, endpoint := []trail.Log{{Path: audit.Path(workspace)}}, &flaky{batches: 1}
	if err := newSender(t.Context(), endpoint, io.Discard).sendAll(t.Context(), logs); !errors.Is(err, errEndpoint) {
		t.Fatalf("got %v", err)
	}
	endpoint.batches = 2
	for range 2 {
		if err := newSender(t.Context(), endpoint, io.Discard).sendAll(t.Context(), logs); err != nil {
			t.Fatal(err)
		}
	}
	if written, _ := os.ReadFile(logs[0].Path); strings.Join(endpoint.bodies, "\n")+"\n" != string(written) {
		t.Errorf("the endpoint got %d records, which are not the log's", len(endpoint.bodies))
	}
}
