package mcp

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// drainTime is how long calls may go on after the input has ended: enough for
// the guard's own tools, and soon enough to end a Codex run that nobody awaits.
const drainTime = 3 * time.Second

// draining answers what has been asked before it reports the end of the input.
// The SDK would drop those answers, and so serve nothing to a pipe.
type draining struct {
	sdk.Connection
	unanswered atomic.Int64
}

func (d *draining) Connect(ctx context.Context) (_ sdk.Connection, err error) {
	d.Connection, err = new(sdk.StdioTransport).Connect(ctx)
	return d, err
}

func (d *draining) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := d.Connection.Read(ctx)
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() {
		d.unanswered.Add(1)
	}
	for start := time.Now(); err != nil && d.unanswered.Load() > 0 && time.Since(start) < drainTime; {
		time.Sleep(10 * time.Millisecond)
	}
	return message, err
}

func (d *draining) Write(ctx context.Context, message jsonrpc.Message) error {
	if _, ok := message.(*jsonrpc.Response); ok {
		defer d.unanswered.Add(-1)
	}
	return d.Connection.Write(ctx, message)
}
