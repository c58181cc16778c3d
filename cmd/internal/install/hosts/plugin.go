package hosts

import (
	"net/url"
	"path/filepath"
	"strings"

	"github.com/focus-guard/focus-guard/cmd/internal/install/assets"
	"github.com/focus-guard/focus-guard/cmd/internal/install/plan"
)

// PluginCommands are the command lines that a plugin is given.
type PluginCommands struct {
	Hook  []string `json:"hook"`
	Serve []string `json:"serve,omitempty"`
	Tool  []string `json:"tool,omitempty"`
}

func (s *Setup) pluginCommands(hostName string) PluginCommands {
	return PluginCommands{
		Hook:  s.hookCommand(hostName, "plugin"),
		Serve: s.commandLine(s.mounted.Hook, "serve", "--host", hostName, "--tag", "plugin"),
	}
}

// A plugin is two files in the guard's folder under its host's.
func pluginFile(hostDir string) string { return filepath.Join(hostDir, guardName, "plugin.mjs") }
func clientFile(hostDir string) string { return filepath.Join(hostDir, guardName, "guard-client.mjs") }

func writePlugin(p *plan.Plan, hostDir, source string) {
	p.Write(clientFile(hostDir), assets.GuardClient)
	p.Write(pluginFile(hostDir), source)
}

func removePlugin(p *plan.Plan, hostDir string) {
	p.Remove(pluginFile(hostDir))
	p.Remove(clientFile(hostDir))
}

func (m *Mount) checkPlugin(hostName, hostDir, source string) {
	m.checkCopy(hostName, pluginFile(hostDir), source)
	m.checkCopy(hostName, clientFile(hostDir), assets.GuardClient)
}

// Module is a plugin as its host's settings name it.
type Module struct {
	URL      string
	Commands PluginCommands
}

// fileURL names a module whatever its path holds: a drive letter, a # or a %.
func fileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}
