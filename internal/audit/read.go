package audit

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"time"
)

// Entry is one line of a log.
type Entry struct {
	Record
	Place   Place
	Line    []byte // as written; valid only during the visit
	Version int    // of the format; 0 in logs of the original FocusGuard
	Err     error  // why the line is no record, in which case Record is empty
}

// Read visits each line of a log, oldest first, beginning with its archives.
func Read(log string, visit func(Entry) error) error {
	return eachLine(log, decoding(visit))
}

func decoding(visit func(Entry) error) lineFunc {
	return func(place Place, line []byte) error {
		entry := decode(line)
		entry.Place, entry.Line = place, line
		return visit(entry)
	}
}

// decode asks for no more than an action: older writers left out other fields.
func decode(line []byte) Entry {
	var fields map[string]any
	if err := json.Unmarshal(line, &fields); err != nil && line[0] == '{' {
		return Entry{Err: errors.New("torn or damaged line")}
	}
	text := func(name string) string {
		value, _ := fields[name].(string)
		return value
	}
	if text("action") == "" {
		return Entry{Err: errors.New("not an audit record")}
	}
	version, _ := fields["v"].(float64)
	if version > formatVersion {
		return Entry{Err: fmt.Errorf("record of format %v, which needs a newer focus-guard", version)}
	}
	record := Record{
		Session: text("session"), Seq: text("seq"), Chain: text("chain"), Ref: text("ref"),
		Action: text("action"), Trigger: text("trigger"), Evidence: text("evidence"),
		Level: fields["level"], Pardon: fields["pardon"] == true, Details: fields,
	}
	record.Time, _ = time.Parse(time.RFC3339, text("ts"))
	maps.DeleteFunc(fields, func(name string, _ any) bool { return reserved(name) })
	return Entry{Record: record, Version: int(version)}
}
