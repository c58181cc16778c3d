package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// helpGroups lays out --help by who needs each command, the everyday ones first.
var helpGroups = []struct{ title, commands string }{
	{"Every day:", "status undo redo approve reject why allow orders pause resume log"},
	{"Setting up:", "demo replay install doctor uninstall config env shell-init completion"},
	{"Now and then:", "restore reset"},
	{"For a team's lead:", "trust report audit chain export"},
	{"For rule authors:", "explain rules eval sentinel bench"},
	{"Codex, the library and bridges:", "codex library bridge"},
	{"For hosts:", "hook serve mcp"},
}

// groupCommands leaves any that helpGroups does not name for the end.
func groupCommands(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	cobra.EnableCommandSorting = false
	ungrouped := slices.Clone(root.Commands())
	root.RemoveCommand(ungrouped...)
	for _, group := range helpGroups {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for name := range strings.FieldsSeq(group.commands) {
			at := slices.IndexFunc(ungrouped, func(command *cobra.Command) bool { return command.Name() == name })
			if at >= 0 {
				ungrouped[at].GroupID = group.title
				root.AddCommand(ungrouped[at])
				ungrouped = slices.Delete(ungrouped, at, at+1)
			}
		}
	}
	root.AddCommand(ungrouped...)
	root.SetHelpCommandGroupID(helpGroups[1].title)
}
