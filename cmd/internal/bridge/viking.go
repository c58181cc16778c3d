package bridge

import (
	"cmp"
	"errors"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/library"
)

func vikingCommand(a *app.App) *cobra.Command {
	var folder, out string
	var push bool
	var timeout time.Duration
	cmd := &cobra.Command{
		Use:   "viking",
		Short: "Copy the library's blocks to OpenViking",
		Long: "Write the requests that copy the library to OpenViking or, with --push, send them to\n" +
			"$OPENVIKING_URL (default http://localhost:1933) with the key in $OPENVIKING_API_KEY.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if folder == "" {
				folder = library.Built(a)
			}
			plan, err := planUpload(folder)
			if err != nil {
				return err
			}
			if !push || cmd.Flags().Changed("out") {
				err = plan.save(cmd, out)
			}
			if push && err == nil {
				address := cmp.Or(os.Getenv("OPENVIKING_URL"), "http://localhost:1933")
				server := viking{address, os.Getenv("OPENVIKING_API_KEY"), timeout}
				err = server.upload(cmd.Context(), plan, cmd.OutOrStdout())
			}
			return errors.Join(append(plan.leftOut, err)...)
		},
	}
	cmd.Flags().StringVar(&folder, "lib", "", "read the library in `DIR` (default .ai/output/library)")
	cmd.Flags().StringVar(&out, "out", "viking-import.json", "write the requests to `FILE`")
	cmd.Flags().BoolVar(&push, "push", false, "send the requests instead")
	cmd.Flags().DurationVar(&timeout, "timeout", 5*time.Minute, "give up on a request after this long")
	return cmd
}
