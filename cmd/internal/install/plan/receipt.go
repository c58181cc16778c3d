package plan

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"github.com/focus-guard/focus-guard/internal/atomicfile"
)

const receiptFile = "installed.json"

// receipt lists the files and folders that install made, as only those may be removed once empty.
type receipt struct {
	Version int      `json:"version"`
	Made    []string `json:"made"`
	path    string
}

const receiptVersion = 1

// readReceipt starts afresh if it must; the worst of that is an empty file left behind.
func readReceipt(guardHome string) *receipt {
	r := &receipt{path: filepath.Join(guardHome, receiptFile)}
	if data, err := os.ReadFile(r.path); err != nil || json.Unmarshal(data, r) != nil || r.Version != receiptVersion {
		r.Version, r.Made = receiptVersion, nil
	}
	return r
}

func (r *receipt) has(path string) bool { return slices.Contains(r.Made, path) }

// add notes path and the folders above it, as far as they do not exist yet.
func (r *receipt) add(path string) {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if _, err := os.Lstat(path); err == nil {
			return
		}
		if !r.has(path) {
			r.Made = append(r.Made, path)
		}
	}
}

// remove deletes a file, and the folders made for it that are now empty.
func (r *receipt) remove(path string) error {
	if err := os.Remove(path); err != nil {
		return err
	}
	for removed := true; removed; removed = r.has(path) && os.Remove(path) == nil {
		r.Made = slices.DeleteFunc(r.Made, func(made string) bool { return made == path })
		path = filepath.Dir(path)
	}
	return nil
}

func (r *receipt) save() error {
	data, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.Write(r.path, append(data, '\n'), 0o600)
}
