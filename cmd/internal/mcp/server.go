package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/tools"
	"github.com/focus-guard/focus-guard/engine"
)

// serve answers on stdio until the host hangs up or ctx ends, and then waits
// for the running tools to stop.
func serve(ctx context.Context, a *app.App) error {
	list, err := tools.List(a)
	if err != nil {
		return err
	}
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	s := &server{app: a, alive: ctx}
	protocol := sdk.NewServer(&sdk.Implementation{Name: "focus-guard", Version: engine.Version}, nil)
	for _, tool := range list {
		protocol.AddTool(&sdk.Tool{
			Name: tool.Name, Description: tool.Description, InputSchema: tool.Schema,
			Annotations: &sdk.ToolAnnotations{ReadOnlyHint: tool.ReadOnly},
		}, s.handler(tool))
	}
	err = protocol.Run(ctx, new(draining))
	hangUp()
	s.running.Wait()
	if err == nil || errors.Is(err, context.Canceled) || errors.Is(err, io.EOF) {
		return nil
	}
	return fmt.Errorf("the connection broke, or its input is not JSON-RPC: %w", err)
}

type server struct {
	app *app.App
	// alive ends with the server. The SDK does not pass that on to a call in progress.
	alive   context.Context
	running sync.WaitGroup
}

func (s *server) handler(tool tools.Tool) sdk.ToolHandler {
	return func(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		s.running.Add(1)
		defer s.running.Done()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(s.alive, cancel)()

		var result sdk.CallToolResult
		args := map[string]any{}
		if raw := request.Params.Arguments; len(raw) > 0 && string(raw) != "null" && json.Unmarshal(raw, &args) != nil {
			result.SetError(notAnObject(tool.Name))
			return &result, nil
		}
		zcodeWorkspace, _ := request.Params.Meta["workspace_path"].(string)
		text := tool.Call(ctx, s.app, tools.Request{Args: args, Cwd: zcodeWorkspace, Progress: progress(ctx, request)})
		result.Content = []sdk.Content{&sdk.TextContent{Text: text}}
		return &result, nil
	}
}

func notAnObject(tool string) error {
	return fmt.Errorf("the arguments of %s must be a JSON object", tool)
}

// progress is nil unless the host asked for reports.
func progress(ctx context.Context, request *sdk.CallToolRequest) func(string) {
	token := request.Params.GetProgressToken()
	if token == nil {
		return nil
	}
	var count atomic.Int64
	return func(line string) {
		report := &sdk.ProgressNotificationParams{ProgressToken: token, Progress: float64(count.Add(1)), Message: line}
		_ = request.Session.NotifyProgress(ctx, report) // a lost report is no reason to end the work
	}
}
