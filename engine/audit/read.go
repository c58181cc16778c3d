package audit

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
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

const pollInterval = 100 * time.Millisecond

// Follow is Read that goes on to visit lines as they are written, through
// rotations, until ctx ends. The log need not exist yet.
func Follow(ctx context.Context, log string, visit func(Entry) error) error {
	f := follower{ctx: ctx, log: log, visit: decoding(visit)}
	for {
		if err := f.readUntilRotated(); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if err := f.pause(); err != nil {
			return err
		}
	}
}

type follower struct {
	ctx      context.Context
	log      string
	visit    lineFunc
	archived int // the number of the newest archive that was visited

	live     *os.File
	liveInfo fs.FileInfo
}

func (f *follower) readUntilRotated() error {
	live, older, err := openLog(f.log)
	if err != nil {
		return err
	}
	defer live.Close()
	for _, path := range older {
		if number := archiveNumber(f.log, path); number > f.archived {
			f.archived = number
			if err := eachLineOf(path, f.visit); err != nil {
				return err
			}
		}
	}
	if f.live = live; live == nil {
		return nil
	}
	if f.liveInfo, err = live.Stat(); err != nil {
		return err
	}
	if err := scanLines(f.log, f, f.visit); err != nil {
		return err
	}
	older, err = archives(f.log)
	if at := indexOfFile(older, f.liveInfo); at >= 0 {
		f.archived = archiveNumber(f.log, older[at])
	}
	return err
}

// Read waits at the end of the live log until it grows or is rotated away.
func (f *follower) Read(buffer []byte) (int, error) {
	for {
		stillLive := indexOfFile([]string{f.log}, f.liveInfo) == 0
		if n, err := f.live.Read(buffer); err != io.EOF || !stillLive {
			return n, err
		}
		if err := f.pause(); err != nil {
			return 0, err
		}
	}
}

func (f *follower) pause() error {
	select {
	case <-f.ctx.Done():
		return f.ctx.Err()
	case <-time.After(pollInterval):
		return nil
	}
}
