package export

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	sdklog "go.opentelemetry.io/otel/sdk/log"

	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
	"github.com/focus-guard/focus-guard/internal/audit"
)

// A batch stays well under the 4 MB that a collector takes by default.
const (
	batchRecords = 500
	batchBytes   = 1 << 20
)

var (
	errEndpoint = errors.New("the endpoint did not take the records, which will be sent next time")
	errRefused  = errors.New("the endpoint refused some records for good; --from-start sends them all again")
)

// sender moves a log's mark only after the endpoint has taken all before it. So
// a kill at the wrong moment repeats a batch, and nothing loses one.
type sender struct {
	exporter sdklog.Exporter
	batch    *batch
	skips    trail.Skips
	// again starts each log from its beginning.
	again bool
	// begun holds the logs that have a mark.
	begun map[string]bool

	sent    int
	refused bool
}

func newSender(ctx context.Context, exporter sdklog.Exporter, warnings io.Writer) *sender {
	return &sender{exporter: exporter, batch: newBatch(ctx), skips: trail.Skips{To: warnings}, begun: map[string]bool{}}
}

// sendAll goes on after a log that cannot be read, but not after an endpoint that is down.
func (s *sender) sendAll(ctx context.Context, logs []trail.Log) (failures error) {
	var ready []trail.Log
	for _, log := range logs {
		if err := s.begin(log.Path); err != nil {
			failures = errors.Join(failures, err)
		} else {
			ready = append(ready, log)
		}
	}
	for _, log := range ready {
		if failures = errors.Join(failures, s.send(ctx, log.Path)); errors.Is(failures, errEndpoint) {
			break
		}
	}
	return failures
}

// begin saves a mark before anything is sent, so that pruning spares what is still to go.
func (s *sender) begin(log string) error {
	if s.begun[log] {
		return nil
	}
	if err := checkIsLog(log); err != nil {
		return err
	}
	mark := audit.Sent(log)
	if s.again {
		mark = audit.Mark{}
	}
	if err := audit.MarkSent(log, mark); err != nil {
		return fmt.Errorf("cannot note how far %s was sent: %w", log, err)
	}
	s.begun[log] = true
	return nil
}

func checkIsLog(log string) error {
	reader := trail.Reader{Filter: &trail.Filter{}, Skips: trail.Skips{To: io.Discard}}
	err := reader.Read(trail.Log{Path: log}, func(audit.Entry, *trail.Event) error { return io.EOF })
	if err == io.EOF {
		return nil
	}
	return err
}

func (s *sender) send(ctx context.Context, log string) error {
	path, _ := filepath.Abs(log)
	mark, size := audit.Sent(log), 0
	s.batch.records = nil
	err := audit.ReadAfter(log, mark, func(entry audit.Entry) error {
		if entry.Err != nil {
			s.skips.Report(entry.Place, entry.Err)
			return nil
		}
		s.batch.add(ctx, path, entry)
		if mark, size = entry.Mark(), size+len(entry.Line); len(s.batch.records) < batchRecords && size < batchBytes {
			return nil
		}
		size = 0
		return s.flush(ctx, log, mark)
	})
	if err != nil {
		return trail.Explain(log, err)
	}
	return s.flush(ctx, log, mark)
}

func (s *sender) flush(ctx context.Context, log string, mark audit.Mark) error {
	records := s.batch.records
	if s.batch.records = nil; len(records) == 0 {
		return nil
	}
	if err := s.exporter.Export(ctx, records); isPartialSuccess(err) {
		s.refused = true
		s.warn(err)
	} else if err != nil {
		return fmt.Errorf("%w: %s", errEndpoint, trail.Printable(err.Error()))
	}
	s.sent += len(records)
	if err := audit.MarkSent(log, mark); err != nil {
		return fmt.Errorf("cannot note how far %s was sent: %v", log, err)
	}
	return nil
}

func (s *sender) warn(err error) {
	fmt.Fprintln(s.skips.To, "focus-guard:", trail.Printable(err.Error()))
}
