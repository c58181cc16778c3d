package session

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/focus-guard/focus-guard/internal/atomicfile"
	"github.com/focus-guard/focus-guard/internal/regularfile"
)

// A key file is a header, then one line for each change:
//
//	focus-guard-state VERSION SIZE_WHEN_COMPACTED
//	CHECKSUM <tab> "KEY" <tab> VALUE
//
// The last line for a key wins, and an empty value deletes it. Appending costs
// a fraction of replacing the file, and a kill can only tear the last line.
const (
	magic         = "focus-guard-state"
	formatVersion = 1
	checksumWidth = 16
	// compactionSlack keeps a small file from being rewritten on every change.
	compactionSlack = 8 << 10
)

var errCorrupt = errors.New("it is corrupt")

// Entry is a key and its value.
type Entry struct{ Key, Value string }

type keyFile struct {
	lines []byte
	// keys holds where each line's key begins.
	keys []int32
	// room is how much may be appended before the file must be rewritten.
	room int
	// settled indexes lines, in a session that lives in memory only.
	settled map[string]string
}

func readKeyFile(path string) (*keyFile, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return &keyFile{}, nil
	}
	if err != nil {
		return nil, err
	}
	return parseKeyFile(data)
}

func parseKeyFile(data []byte) (*keyFile, error) {
	header, body, complete := bytes.Cut(data, []byte("\n"))
	fields := strings.Fields(string(header))
	if !complete || len(fields) < 3 || fields[0] != magic {
		return nil, errCorrupt
	}
	version, versionErr := strconv.Atoi(fields[1])
	compacted, sizeErr := strconv.Atoi(fields[2])
	if versionErr != nil || sizeErr != nil {
		return nil, errCorrupt
	}
	if version > formatVersion {
		return nil, fmt.Errorf("a later release wrote it (format %d)", version)
	}
	file := &keyFile{lines: body[:bytes.LastIndexByte(body, '\n')+1]}
	file.keys = make([]int32, 0, bytes.Count(file.lines, []byte("\n")))
	start := 0
	for line := range bytes.Lines(file.lines) {
		if !intact(line) {
			return nil, errCorrupt
		}
		file.keys = append(file.keys, int32(start+checksumWidth))
		start += len(line)
	}
	if torn := len(file.lines) < len(body); !torn {
		file.room = 2*compacted + compactionSlack - len(body)
	}
	return file, nil
}

func intact(line []byte) bool {
	if len(line) <= checksumWidth {
		return false
	}
	sum, err := strconv.ParseUint(string(line[:checksumWidth]), 16, 64)
	return err == nil && sum == xxhash.Sum64(line[checksumWidth:])
}

func appendLine(lines []byte, entry Entry) []byte {
	rest := "\t" + strconv.Quote(entry.Key) + "\t" + entry.Value + "\n"
	return fmt.Appendf(lines, "%016x%s", xxhash.Sum64String(rest), rest)
}

// get relies on neither keys nor values holding a raw tab or newline.
func (f *keyFile) get(key string) string {
	if f.settled != nil {
		return f.settled[key]
	}
	needle := append(strconv.AppendQuote(append(make([]byte, 0, 64), '\t'), key), '\t')
	for _, at := range slices.Backward(f.keys) {
		if rest, found := bytes.CutPrefix(f.lines[at:], needle); found {
			value, _, _ := bytes.Cut(rest, []byte("\n"))
			return string(value)
		}
	}
	return ""
}

// entries returns what is live once changes are applied, oldest first.
func (f *keyFile) entries(changes []Entry) []Entry {
	var all []Entry
	for line := range strings.Lines(string(f.lines)) {
		quoted, value, _ := strings.Cut(strings.Trim(line[checksumWidth:], "\t\n"), "\t")
		if key, err := strconv.Unquote(quoted); err == nil {
			all = append(all, Entry{key, value})
		}
	}
	return slices.DeleteFunc(lastOfEach(append(all, changes...)), func(entry Entry) bool { return entry.Value == "" })
}

func lastOfEach(changes []Entry) (kept []Entry) {
	seen := map[string]bool{}
	for _, entry := range slices.Backward(changes) {
		if !seen[entry.Key] {
			seen[entry.Key] = true
			kept = append(kept, entry)
		}
	}
	slices.Reverse(kept)
	return kept
}

// save adds changes to the file at path. When it rewrites the file it keeps
// only the newest limit entries, or all of them if limit is 0.
func (f *keyFile) save(path string, changes []Entry, limit int) error {
	if added := format(lastOfEach(changes)); len(added) <= f.room {
		return regularfile.Append(path, added)
	}
	live := f.entries(changes)
	if limit > 0 && len(live) > limit {
		live = live[len(live)-limit:]
	}
	body := format(live)
	return atomicfile.Write(path, fmt.Appendf(nil, "%s %d %d\n%s", magic, formatVersion, len(body), body), 0o600)
}

func format(entries []Entry) (lines []byte) {
	for _, entry := range entries {
		lines = appendLine(lines, entry)
	}
	return lines
}
