// Package authoring is the commands for people who change the rules: rules,
// config, trust and sentinel.
package authoring

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/engine/author"
	"github.com/focus-guard/focus-guard/internal/plaintext"
)

// Commands returns this package's part of the command line.
func Commands(a *app.App) []*cobra.Command {
	return []*cobra.Command{rulesCommand(a), configCommand(a), trustCommand(a), sentinelCommand(a)}
}

// open reads the layers in force here, with dirs over them. Unless it was given
// a folder, it says so if the workspace's own files are not among them.
func open(a *app.App, dirs []string) (*author.Rules, error) {
	options := a.Options
	options.Rules = slices.Concat(options.Rules, dirs)
	rules, err := author.Open(options, ".")
	if err != nil {
		return nil, err
	}
	if dir := rules.Untrusted(); dir != "" && len(dirs) == 0 {
		const untrusted = "This version of %s is not in force until you read it and run `focus-guard trust`.\n"
		fmt.Fprintf(os.Stderr, untrusted, printable(dir))
	}
	return rules, nil
}

func asJSON(value any) string { return strings.TrimSuffix(string(plaintext.JSON(value)), "\n") }

// printable keeps a repository's text from steering the terminal.
func printable(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsGraphic(r) }) {
		return strconv.QuoteToGraphic(text)
	}
	return text
}

func sayUnless(err error, success string) error {
	if err == nil {
		fmt.Println(success)
	}
	return err
}
