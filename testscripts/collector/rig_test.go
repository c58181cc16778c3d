// Package collector tests `focus-guard export otlp` against the Collector's OTLP
// receiver. It is a module of its own, to keep the Collector out of the product's.
package collector

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"go.opentelemetry.io/collector/client"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/confmap"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/receiver/otlpreceiver"
	"go.opentelemetry.io/collector/receiver/receivertest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// rig is a team's folder of workspaces, and a receiver that can be stopped and started at one address.
type rig struct {
	t                 *testing.T
	team, home        string
	protocol, address string
	stop              func()
	prompts           int

	mutex    sync.Mutex
	received []received
}

type received struct {
	plog.LogRecord
	resource pcommon.Resource
	team     []string // a header
}

// eachProtocol runs a test with the receiver not yet started.
func eachProtocol(t *testing.T, test func(*testing.T, *rig)) {
	for _, protocol := range []string{"http/protobuf", "grpc"} {
		t.Run(protocol, func(t *testing.T) {
			listener, err := net.Listen("tcp", "127.0.0.1:0")
			must(t, err)
			must(t, listener.Close())
			test(t, &rig{t: t, team: t.TempDir(), home: t.TempDir(), protocol: protocol, address: listener.Addr().String()})
		})
	}
}

func (r *rig) start() {
	factory := otlpreceiver.NewFactory()
	config := factory.CreateDefaultConfig()
	name, _, _ := strings.Cut(r.protocol, "/")
	server := map[string]any{"endpoint": r.address, "include_metadata": true}
	must(r.t, confmap.NewFromStringMap(map[string]any{"protocols": map[string]any{name: server}}).Unmarshal(config))
	sink, err := consumer.NewLogs(r.consume)
	must(r.t, err)
	receiver, err := factory.CreateLogs(r.t.Context(), receivertest.NewNopSettings(factory.Type()), config, sink)
	must(r.t, err)
	must(r.t, receiver.Start(r.t.Context(), componenttest.NewNopHost()))
	r.stop = sync.OnceFunc(func() { must(r.t, receiver.Shutdown(context.Background())) })
	r.t.Cleanup(r.stop)
}

func (r *rig) consume(ctx context.Context, logs plog.Logs) error {
	kept := plog.NewLogs()
	logs.CopyTo(kept)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, source := range kept.ResourceLogs().All() {
		for _, scope := range source.ScopeLogs().All() {
			for _, record := range scope.LogRecords().All() {
				r.received = append(r.received, received{record, source.Resource(), client.FromContext(ctx).Metadata.Get("x-team")})
			}
		}
	}
	return nil
}

func (r *rig) command(args ...string) *exec.Cmd {
	program := os.Getenv("FOCUS_GUARD")
	if program == "" {
		r.t.Fatal("run these tests with .ci/collector")
	}
	cmd := exec.CommandContext(r.t.Context(), program, args...)
	cmd.Dir = r.team
	cmd.Env = []string{
		"HOME=" + r.home, "OTEL_EXPORTER_OTLP_ENDPOINT=http://" + r.address, "OTEL_EXPORTER_OTLP_PROTOCOL=" + r.protocol,
		"OTEL_EXPORTER_OTLP_HEADERS=x-team=web", "OTEL_EXPORTER_OTLP_COMPRESSION=gzip", "OTEL_RESOURCE_ATTRIBUTES=user.name=someone",
	}
	return cmd
}

// work has the hook log a task and a request in one of the team's workspaces.
func (r *rig) work(name string) {
	workspace := filepath.Join(r.team, name)
	must(r.t, os.MkdirAll(workspace, 0o755))
	must(r.t, os.WriteFile(filepath.Join(workspace, "README"), nil, 0o644))
	r.prompts++
	for _, event := range []string{
		fmt.Sprintf(`"UserPromptSubmit","prompt":"Ship release %d"`, r.prompts),
		`"PreToolUse","tool_name":"Bash","tool_input":{"command":"git push"}`,
	} {
		hook := r.command("hook")
		hook.Stdin = strings.NewReader(fmt.Sprintf(`{"session_id":%q,"cwd":%q,"hook_event_name":%s}`, name, workspace, event))
		if out, err := hook.CombinedOutput(); err != nil && hook.ProcessState.ExitCode() != 2 {
			r.t.Fatalf("hook: %v: %s", err, out)
		}
	}
}

func (r *rig) log(name string) string {
	logs, _ := filepath.Glob(filepath.Join(r.home, ".focus-guard/workspaces", name+"-*", ".focus-guard/AUDIT.log"))
	return logs[0]
}

// rotate does what the writer does at 5 MB.
func (r *rig) rotate(name string, number int) {
	must(r.t, os.Rename(r.log(name), fmt.Sprintf("%s.%04d", r.log(name), number)))
}

func (r *rig) export(args ...string) (string, error) {
	out, err := r.command(append([]string{"export", "otlp"}, args...)...).CombinedOutput()
	return string(out), err
}

func (r *rig) mustExport(args ...string) {
	r.t.Helper()
	if out, err := r.export(args...); err != nil {
		r.t.Fatalf("%v: %s", err, out)
	}
}

// awaitLog waits until what was received of a workspace is its log: each record once, and in order.
func (r *rig) awaitLog(name string) {
	r.t.Helper()
	want, err := r.command("log", "--json", name).Output()
	must(r.t, err)
	for end := time.Now().Add(time.Minute); r.bodies(name) != string(want); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(end) || len(r.bodies(name)) > len(want) {
			r.t.Fatalf("received\n%s\nbut the log is\n%s", r.bodies(name), want)
		}
	}
}

func (r *rig) bodies(session string) (lines string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, record := range r.received {
		if record.Attributes().AsRaw()["session.id"] == session {
			lines += record.Body().Str() + "\n"
		}
	}
	return lines
}
