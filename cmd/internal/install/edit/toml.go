package edit

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
)

// Codex rewrites its config.toml too, and may put a new table anywhere, so
// tables are found by their names and not between marker comments.

// SetTable makes the table at key hold the given values, and keeps its others. One that
// already holds them is left alone, and any other is written anew at the end of the text.
func SetTable(text string, key toml.Key, values map[string]any) (string, error) {
	body, err := toml.Marshal(values)
	if err != nil {
		return "", err
	}
	wanted, _ := decodeTOML(string(body))
	before, err := decodeTOML(text)
	if err != nil {
		return "", err
	}
	if holds(tableAt(before, key), wanted) {
		return text, nil
	}
	merged := map[string]any{}
	maps.Copy(merged, tableAt(before, key))
	maps.Copy(merged, values)
	table, err := encodeTable(key, merged)
	if err != nil {
		return "", err
	}
	if text, err = DeleteTable(text, key); err != nil {
		return "", err
	}
	if text != "" {
		table = "\n" + table
	}
	result := endLine(text) + strings.ReplaceAll(table, "\n", lineEnding(text))
	if _, err := decodeTOML(result); err != nil || isInline(text, key[:len(key)-1]) {
		return "", fmt.Errorf("cannot add [%s]: write %s as a [table], not inline", key, key[:len(key)-1])
	}
	return result, nil
}

// encodeTable encodes a whole document, so that the tables beneath key get their full names.
func encodeTable(key toml.Key, table map[string]any) (string, error) {
	for _, name := range slices.Backward(key) {
		table = map[string]any{name: table}
	}
	var document strings.Builder
	encoder := toml.NewEncoder(&document)
	encoder.Indent = ""
	err := encoder.Encode(table)
	header := "[" + key.String() + "]\n"
	_, body, _ := strings.Cut(document.String(), header)
	return header + body, err
}

// DeleteTable removes the table at key and those beneath it.
func DeleteTable(text string, key toml.Key) (string, error) {
	before, err := decodeTOML(text)
	if err != nil || tableAt(before, key) == nil {
		return text, err
	}
	result := withoutSections(text, key)
	after, err := decodeTOML(result)
	if err != nil || tableAt(after, key) != nil || !reflect.DeepEqual(without(before, key), without(after, key)) {
		const byHand = "cannot take out %s, as it is not written as a [table] of its own: remove it by hand"
		return "", fmt.Errorf(byHand, key)
	}
	return result, nil
}

// withoutSections keeps the comments and blank lines that end a section: they belong to the next.
func withoutSections(text string, key toml.Key) string {
	var kept, gap []string
	dropping := false
	for line := range strings.Lines(text) {
		content := strings.TrimSpace(line)
		if content == "" || content[0] == '#' {
			gap = append(gap, line)
			continue
		}
		if header, ok := headerOf(content); ok {
			dropping = startsWith(header, key)
			if last := len(gap) - 1; dropping && last >= 0 && strings.TrimSpace(gap[last]) == "" {
				gap = gap[:last]
			}
			kept, gap = append(kept, gap...), nil
		}
		if !dropping {
			kept = append(append(kept, gap...), line)
		}
		gap = nil
	}
	return strings.Join(append(kept, gap...), "")
}

func startsWith(key, prefix toml.Key) bool {
	return len(key) >= len(prefix) && slices.Equal(key[:len(prefix)], prefix)
}

func headerOf(line string) (toml.Key, bool) {
	if line[0] != '[' {
		return nil, false
	}
	meta, err := toml.Decode(line, new(map[string]any))
	if err != nil || len(meta.Keys()) == 0 {
		return nil, false
	}
	return meta.Keys()[0], true
}

// isInline reports whether key, or a table above it, is written as key = {...}.
// TOML forbids adding to those, though this parser would let it pass.
func isInline(text string, key toml.Key) bool {
	meta, _ := toml.Decode(text, new(map[string]any))
	var headers []string
	for line := range strings.Lines(text) {
		if header, ok := headerOf(strings.TrimSpace(line) + " "); ok {
			headers = append(headers, header.String())
		}
	}
	return slices.ContainsFunc(meta.Keys(), func(defined toml.Key) bool {
		return startsWith(key, defined) && !slices.Contains(headers, defined.String())
	})
}

func decodeTOML(text string) (map[string]any, error) {
	doc := map[string]any{}
	_, err := toml.Decode(text, &doc)
	return doc, err
}

func tableAt(doc map[string]any, key toml.Key) map[string]any {
	for _, name := range key {
		doc, _ = doc[name].(map[string]any)
	}
	return doc
}

func holds(table, wanted map[string]any) bool {
	for name, value := range wanted {
		if !reflect.DeepEqual(table[name], value) {
			return false
		}
	}
	return true
}

// without deletes key from doc, and the tables that this empties.
func without(doc map[string]any, key toml.Key) map[string]any {
	if child, _ := doc[key[0]].(map[string]any); len(key) == 1 || len(without(child, key[1:])) == 0 {
		delete(doc, key[0])
	}
	return doc
}
