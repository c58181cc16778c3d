package mcp

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/host"
	"github.com/focus-guard/focus-guard/cmd/internal/tools"
)

// toolCommand is hidden, as only the DSH plugin runs it.
func toolCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{Use: "tool", Short: "The guard's tools, for the DSH plugin", Hidden: true}
	cmd.AddCommand(&cobra.Command{
		Use:   "list",
		Short: "Print the tools as DSH registers them",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return listTools(cmd.OutOrStdout(), a) },
	}, &cobra.Command{
		Use:   "run NAME",
		Short: "Run a tool for the pre-execute payload on stdin",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			payload, err := io.ReadAll(cmd.InOrStdin())
			if err != nil {
				return err
			}
			ctx, stop := untilSignal(cmd.Context())
			defer stop()
			return runTool(ctx, cmd.OutOrStdout(), a, args[0], payload)
		},
	})
	return cmd
}

func listTools(out io.Writer, a *app.App) error {
	list, err := tools.List(a)
	if err != nil {
		return err
	}
	definitions := []map[string]any{}
	for _, tool := range list {
		definition := map[string]any{"name": tool.Name, "description": tool.Description, "parameters": tool.Schema}
		definitions = append(definitions, definition)
	}
	return json.NewEncoder(out).Encode(definitions)
}

func runTool(ctx context.Context, out io.Writer, a *app.App, name string, payload []byte) error {
	list, err := tools.List(a)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(list, func(tool tools.Tool) bool { return tool.Name == name })
	if i < 0 {
		return fmt.Errorf("there is no tool %q", name)
	}
	event, err := host.Decode("dsh", payload)
	if err != nil {
		return err
	}
	if event.Tool.Args == nil {
		return notAnObject(name)
	}
	_, err = io.WriteString(out, list[i].Call(ctx, a, tools.Request{Args: event.Tool.Args, Cwd: event.Cwd}))
	return err
}
