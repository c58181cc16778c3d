// Package assets holds the files that install writes and doctor sends.
package assets

import _ "embed"

var (
	// Skill tells a model how to work under the guard.
	//go:embed SKILL.md
	Skill string
	// StarterConfig is a new user's config.toml.
	//go:embed config.toml
	StarterConfig string
	// Canaries names a command that the rules must refuse and one that they must pass. Neither is run.
	//go:embed canary.json
	Canaries []byte
	// DSHPlugin is the guard inside DSH.
	//go:embed dsh-plugin.mjs
	DSHPlugin string
	// OpenCodePlugin is the guard inside OpenCode.
	//go:embed opencode-plugin.mjs
	OpenCodePlugin string
	// GuardClient is what both plugins talk to fg with.
	//go:embed guard-client.mjs
	GuardClient string
	// PluginLoader loads a plugin as its host would.
	//go:embed load-plugin.mjs
	PluginLoader string
)
