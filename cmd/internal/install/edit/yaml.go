package edit

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"
)

// SetItem puts value into a YAML list, as one line that ends in the comment
// "# mark". It replaces the line with that mark, if there is one.
func SetItem(text, mark string, value any) (string, error) {
	encoded, err := json.Marshal(value) // JSON is YAML, and needs no thought about quoting
	if err != nil {
		return "", err
	}
	if head, line, tail := cutMarked(text, mark); line != "" {
		start, end := strings.IndexByte(line, '{'), strings.LastIndexByte(line, '}')
		if start >= 0 && end > start {
			return expectItems(text, head+line[:start]+string(encoded)+line[end+1:]+tail, 0)
		}
	}
	list, err := parseList(text)
	if err != nil {
		return "", err
	}
	eol := lineEnding(text)
	comment := " # " + mark + eol
	switch {
	case list == nil:
		return expectItems(text, endLine(text)+"- "+string(encoded)+comment, 1)
	case list.Style&yaml.FlowStyle == 0:
		return expectItems(text, endLine(text)+strings.Repeat(" ", list.Column-1)+"- "+string(encoded)+comment, 1)
	}
	head, tail := cutAtLine(text, list.Line)
	if line, rest, _ := strings.Cut(tail, "\n"); strings.TrimSpace(line) == "[]" {
		return expectItems(text, head+"- "+string(encoded)+comment+rest, 1)
	}
	before, after, _ := strings.Cut(tail, "[")
	return expectItems(text, head+before+"["+eol+"  "+string(encoded)+","+comment+after, 1)
}

// DeleteItem takes out what SetItem put in. A list that this empties becomes
// [], since DSH does not boot with a patch file that holds nothing.
func DeleteItem(text, mark string) (string, error) {
	head, line, tail := cutMarked(text, mark)
	if line == "" {
		return text, nil
	}
	if !strings.HasPrefix(strings.TrimSpace(line), "- ") && strings.HasSuffix(strings.TrimRight(head, "\r\n"), "[") {
		head = strings.TrimRight(head, "\r\n")
	}
	if list, err := parseList(head + tail); err == nil && list == nil {
		head += "[]" + lineEnding(text)
	}
	return expectItems(text, head+tail, -1)
}

func cutMarked(text, mark string) (head, line, tail string) {
	offset := 0
	for line := range strings.Lines(text) {
		content := strings.TrimSpace(line)
		if strings.HasSuffix(content, " # "+mark) && content[0] != '#' {
			return text[:offset], line, text[offset+len(line):]
		}
		offset += len(line)
	}
	return text, "", ""
}

func cutAtLine(text string, number int) (head, tail string) {
	lines := strings.SplitAfterN(text, "\n", number)
	tail = lines[len(lines)-1]
	return strings.TrimSuffix(text, tail), tail
}

// parseList returns nil for a text that has only comments.
func parseList(text string) (*yaml.Node, error) {
	var doc yaml.Node
	if err := yaml.Unmarshal([]byte(text), &doc); err != nil {
		return nil, err
	}
	if len(doc.Content) == 0 || doc.Content[0].Tag == "!!null" && doc.Content[0].Value == "" {
		return nil, nil
	}
	if doc.Content[0].Kind != yaml.SequenceNode {
		return nil, errors.New("its top level is not a YAML list")
	}
	return doc.Content[0], nil
}

// expectItems returns the edited text if its list has grown by that many items.
func expectItems(text, edited string, growth int) (string, error) {
	before, err := parseList(text)
	if err != nil {
		return "", err
	}
	if before != nil {
		growth += len(before.Content)
	}
	if after, err := parseList(edited); err != nil || after == nil || len(after.Content) != growth {
		return "", fmt.Errorf("cannot change its list safely: write it as one YAML document, an item to each %q", "- ")
	}
	return edited, nil
}
