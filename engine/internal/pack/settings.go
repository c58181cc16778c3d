package pack

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/focus-guard/focus-guard/internal/spelling"
	"github.com/focus-guard/focus-guard/internal/wildcard"
)

const (
	// schemaKey holds, in a settings file, each setting's choices and the
	// settings that no profile may change.
	schemaKey      = "schema"
	statutesKey    = "statutes"
	defaultProfile = "default"
)

// addDefaults merges a settings file. Above the foundation it may declare
// new tables, for new statutes, but a new key anywhere else is a misspelling.
func (c *compilation) addDefaults(document *node, mayDeclare bool) {
	for key, value := range document.all() {
		declared := c.defaults.child(key) != nil
		if !mayDeclare && key != schemaKey && (declared || !value.isTable()) {
			c.checkSetting(c.defaults, key, value, key)
		}
	}
	c.defaults = c.defaults.overlaid(document)
}

// checkSetting holds value, given for key, against the defaults of its table.
func (c *compilation) checkSetting(table *node, key string, value *node, name string) {
	declared := table.child(key)
	retired, _ := c.defaults.child(schemaKey, "retired").strings()
	switch {
	case slices.Contains(retired, name):
	case declared == nil:
		c.found.add(value.at(), "unknown setting %s%s", name, c.suggestSetting(table, key))
	case declared.isTable() && value.isTable():
		if len(declared.children) == 0 || name == statutesKey {
			return // an open table
		}
		for childKey, child := range value.all() {
			c.checkSetting(declared, childKey, child, name+"."+childKey)
		}
	case declared.typeName() != value.typeName() && !isWholeFor(declared, value):
		c.found.add(value.at(), "%s is %s, but must be %s", name, value.typeName(), declared.typeName())
	default:
		_, wantStrings := declared.strings()
		if _, gotStrings := value.strings(); wantStrings && !gotStrings {
			c.found.add(value.at(), "%s must be a list of strings", name)
		}
	}
}

func isWholeFor(declared, value *node) bool {
	_, wantNumber := declared.value.(float64)
	_, gotWhole := value.value.(int64)
	return wantNumber && gotWhole
}

// suggestSetting knows the commonest slip too: a top-level key typed at the end
// of a file, where it falls into the last table.
func (c *compilation) suggestSetting(table *node, key string) string {
	if top := c.defaults.child(key); top != nil && !top.isTable() {
		return fmt.Sprintf(" (%s belongs above the first [table])", key)
	}
	return spelling.Suggest(key, table.keys())
}

func (c *compilation) checkOverlay(overlay *node) {
	for key, value := range overlay.all() {
		if key == schemaKey {
			c.found.add(value.at(), "unknown setting %s", key)
		} else {
			c.checkSetting(c.defaults, key, value, key)
		}
	}
}

// settingsFor merges the defaults, a profile and every config.toml, in that order.
func (c *compilation) settingsFor(profile string) *node {
	settings := c.defaults.overlaid(c.profiles.child(profile, "settings"))
	for _, config := range c.configs {
		settings = settings.overlaid(config)
	}
	return settings
}

// compileSettings stores the top-level values together and each table apart,
// and for a profile only the tables that it changes.
func (c *compilation) compileSettings() {
	for _, config := range c.configs {
		c.checkOverlay(config)
	}
	settings := c.settingsFor("")
	c.checkValues(settings)
	var top [][]byte
	for key, value := range settings.all() {
		if key == schemaKey {
			continue
		}
		if top = append(top, encodeLine(key, value.value)); value.isTable() {
			c.blobs[settingsBlob+"/"+key] = encodeByLine(value)
		}
	}
	slices.SortFunc(top, bytes.Compare)
	c.blobs[settingsBlob] = encodeLines(top)

	for name, profile := range c.profiles.all() {
		c.checkProfile(profile)
		settings := c.settingsFor(name)
		c.checkValues(settings)
		for key := range profile.child("settings").all() {
			c.blobs[settingsBlob+name+"/"+key] = encodeByLine(settings.child(key))
		}
		patterns, _ := profile.child("match").strings()
		for _, pattern := range append(patterns, name) {
			c.blobs[profilesBlob] = fmt.Appendf(c.blobs[profilesBlob], "%s\t%s\n", name, strings.ToLower(pattern))
		}
	}
}

// encodeByLine gives each key of a table a line of the JSON, so that one can be decoded alone.
func encodeByLine(table *node) []byte {
	var lines [][]byte
	for key, value := range table.all() {
		lines = append(lines, encodeLine(key, value.plain()))
	}
	return encodeLines(lines)
}

func encodeLine(key string, value any) []byte {
	return fmt.Appendf(nil, "%s:%s", bytes.TrimSpace(encode(key)), bytes.TrimSpace(encode(value)))
}

func encodeLines(lines [][]byte) []byte {
	return fmt.Appendf(nil, "{\n%s\n}", bytes.Join(lines, []byte(",\n")))
}

func (c *compilation) checkValues(settings *node) {
	for name, list := range c.defaults.child(schemaKey, "choices").all() {
		choices, _ := list.strings()
		table, each := strings.CutSuffix(name, ".*")
		value := settings.child(strings.Split(table, ".")...)
		if !each {
			c.checkChoice(name, value, choices)
			continue
		}
		for key, child := range value.all() {
			c.checkChoice(table+"."+key, child, choices)
		}
	}
	if c.statutes == nil {
		return // the rule files did not load, so their names are unknown
	}
	for name, mode := range settings.child(statutesKey).all() {
		if statute, ok := c.statute(name); !ok && !c.lacking {
			c.found.add(mode.at(), "unknown statute %s%s", name, spelling.Suggest(name, c.statuteNames()))
		} else if statute.Core {
			c.found.add(mode.at(), "%s is bookkeeping that other statutes need, and has no switch", name)
		}
	}
}

func (c *compilation) checkChoice(name string, value *node, choices []string) {
	if value == nil {
		return
	}
	given, ok := value.strings()
	if !ok {
		given = []string{fmt.Sprint(value.plain())}
	}
	for _, text := range given {
		if !ok || !slices.Contains(choices, text) {
			c.found.add(value.at(), "%s is %q, but must be one of %s%s",
				name, text, strings.Join(choices, ", "), spelling.Suggest(text, choices))
		}
	}
}

func (c *compilation) statute(name string) (Statute, bool) {
	at := slices.IndexFunc(c.statutes, func(s Statute) bool { return s.Name == name })
	if at < 0 {
		return Statute{}, false
	}
	return c.statutes[at], true
}

func (c *compilation) statuteNames() (names []string) {
	for _, statute := range c.statutes {
		names = append(names, statute.Name)
	}
	return names
}

func (c *compilation) checkProfile(profile *node) {
	c.checkKeys("profile", profile, map[string]string{"match": "strings", "description": "string", "settings": "table"})
	settings := profile.child("settings")
	c.checkOverlay(settings)
	locked, _ := c.defaults.child(schemaKey, "locked").strings()
	for key, value := range settings.all() {
		if declared := c.defaults.child(key); declared != nil && !declared.isTable() {
			locked = append(locked, key)
		}
		for name := range value.all() {
			if statute, _ := c.statute(name); key == statutesKey && statute.Gate && statute.Default == "on" {
				locked = append(locked, key+"."+name)
			}
		}
	}
	for _, name := range locked {
		if value := settings.child(strings.Split(name, ".")...); value != nil {
			c.found.add(value.at(), "a profile cannot set %s", name)
		}
	}
}

// Profile returns the profile for the first of models that one matches. The
// longest pattern wins, and a profile's name matches too.
func (p *Pack) Profile(models ...string) string {
	if p.profiles == "" {
		p.profiles = string(p.blob(profilesBlob))
	}
	for _, model := range models {
		model = strings.ToLower(strings.TrimSpace(model))
		best, longest := "", 0
		for line := range strings.Lines(p.profiles) {
			name, pattern, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
			if model != "" && len(pattern) > longest && wildcard.Match(pattern, model) && name != defaultProfile {
				best, longest = name, len(pattern)
			}
		}
		if best != "" {
			return best
		}
	}
	return defaultProfile
}

// TopSettings returns the top-level settings as SettingsTable does a table, with null for each table.
func (p *Pack) TopSettings() []byte { return p.blob(settingsBlob) }

// SettingsTable returns a top-level table of settings, under a profile, as JSON with a line for each key.
func (p *Pack) SettingsTable(profile, table string) []byte {
	if changed := p.blob(settingsBlob + profile + "/" + table); changed != nil {
		return changed
	}
	return p.blob(settingsBlob + "/" + table)
}
