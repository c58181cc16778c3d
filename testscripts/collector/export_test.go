package collector

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"go.opentelemetry.io/collector/pdata/plog"
)

func TestARequestArrivesWithItsFields(t *testing.T) {
	eachProtocol(t, func(t *testing.T, r *rig) {
		r.start()
		r.work("api")
		r.mustExport("api")
		r.awaitLog("api")
		record := r.received[len(r.received)-1]
		fields, source := record.Attributes().AsRaw(), record.resource.Attributes().AsRaw()
		got := fmt.Sprintln(record.EventName(), fields["focus_guard.evidence"], fields["focus_guard.statute"], source["service.name"], source["user.name"], record.team)
		if want := "focus_guard.high-risk-request git push high-risk focus-guard someone [web]\n"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		if record.SeverityNumber() != plog.SeverityNumberWarn || time.Since(record.Timestamp().AsTime()) > time.Hour ||
			fields["focus_guard.n"] != int64(len(r.received)) || !strings.HasSuffix(record.Body().Str(), fmt.Sprintf(`"hash":%q}`, fields["log.record.uid"])) {
			t.Errorf("got %v at %v with %v", record.SeverityNumber(), record.Timestamp(), fields)
		}
	})
}

func TestItResumesAcrossRotationsAndAnEndpointThatWasDown(t *testing.T) {
	eachProtocol(t, func(t *testing.T, r *rig) {
		r.start()
		r.work("api")
		r.mustExport(".")
		r.stop()

		r.work("api")
		r.rotate("api", 1)
		r.work("api")
		r.work("site")
		if out, err := r.export("."); err == nil || !strings.Contains(out, "will be sent next time") {
			t.Fatalf("with the endpoint down: %v: %s", err, out)
		}
		r.rotate("api", 2)
		r.work("api")

		r.start()
		r.mustExport(".")
		r.mustExport(".")
		r.awaitLog("api")
		r.awaitLog("site")

		once := len(r.received)
		if r.mustExport(".", "--from-start"); len(r.received) != 2*once {
			t.Errorf("--from-start sent %d of %d records", len(r.received)-once, once)
		}
	})
}

func TestFollowWaitsForTheLogAndForTheEndpoint(t *testing.T) {
	eachProtocol(t, func(t *testing.T, r *rig) {
		must(t, os.MkdirAll(filepath.Join(r.team, "api"), 0o755))
		follower := r.command("export", "otlp", "--follow", "api")
		warnings, err := follower.StderrPipe()
		must(t, err)
		must(t, follower.Start())
		r.work("api")
		if line, _ := bufio.NewReader(warnings).ReadString('\n'); !strings.Contains(line, "will be sent next time") {
			t.Fatalf("with the endpoint down it said %q", line)
		}
		r.start()
		r.awaitLog("api")
		r.work("api")
		r.rotate("api", 1)
		r.work("api")
		r.awaitLog("api")
		must(t, follower.Process.Signal(os.Interrupt))
		must(t, follower.Wait())
	})
}
