package hosts

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/focus-guard/focus-guard/cmd/internal/install/edit"
)

func keysBeyond(object gjson.Result, known ...string) (unknown []string) {
	if !object.IsObject() {
		return nil
	}
	for key := range object.ForEach {
		if !slices.Contains(known, key.Str) {
			unknown = append(unknown, key.Str)
		}
	}
	return unknown
}

func (m *Mount) checkZCodeServer(entry gjson.Result) {
	m.checkServer("zcode", entry, entry.Get("timeoutMs").Int())
	known := []string{"type", "command", "args", "env", "cwd", "timeoutMs", "alwaysLoad", "enabled"}
	mappedOrDropped := []string{"environment", "enable", "timeout", "startup_timeout_sec"}
	known = slices.Concat(known, mappedOrDropped, []string{"isolation", "protocolVersion"})
	for _, key := range keysBeyond(entry, known...) {
		m.Report("remove it", "ZCode does not know the key %q, so it drops the guard's MCP server", key)
	}
}

// checkZCodePlugin reports a setting that switches the plugin off. The user's own
// list of enabled plugins, if there is one, must name it; a workspace's need not.
func (m *Mount) checkZCodePlugin(config *edit.JSON, file string, isUsers bool) {
	const enable = "run `zcode plugins enable " + guardName + "@" + guardName + "`"
	if config.Get("plugins.enabled").Type == gjson.False {
		m.Report("set plugins.enabled to true", "all plugins are switched off in %s", file)
	}
	for _, list := range []gjson.Result{config.Get("enabledPlugins"), config.Get("plugins.enabledPlugins")} {
		var entry gjson.Result
		for id, value := range list.ForEach {
			if name, _, _ := strings.Cut(id.Str, "@"); name == guardName {
				entry = value
			}
		}
		if entry.Type == gjson.False || isUsers && list.IsObject() && !entry.Exists() {
			m.Report(enable, "enabledPlugins in %s leaves the guard's plugin disabled", file)
		}
	}
}
