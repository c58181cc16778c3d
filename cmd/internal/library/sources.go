package library

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/focus-guard/focus-guard/internal/plaintext"
	"github.com/focus-guard/focus-guard/internal/regularfile"
)

const maxDocument = 64 << 20

// readSources returns the passages of every note under the folders. Any note
// that cannot be read is an error, since going on would retire its blocks.
func readSources(folders []string, tag, out string) ([]passage, error) {
	var passages []passage
	for _, folder := range folders {
		notes, err := notesIn(folder, out)
		if err != nil {
			return nil, err
		}
		absolute, err := filepath.Abs(folder)
		if err != nil {
			return nil, err
		}
		name := filepath.Base(absolute)
		for _, note := range notes {
			document, err := readText(filepath.Join(folder, note))
			if err != nil {
				return nil, err
			}
			for _, p := range split(document) {
				p.path, p.tag = path.Join(name, note), cmp.Or(tag, name)
				passages = append(passages, p)
			}
		}
	}
	return passages, nil
}

// notesIn leaves out the folder out, so that blocks never become sources.
func notesIn(folder, out string) (notes []string, err error) {
	if info, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) || err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder; put Markdown notes there, or name their folder with --src", folder)
	}
	if regularfile.Same(folder, out) {
		return nil, fmt.Errorf("%s cannot be both --src and --out", folder)
	}
	err = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fmt.Errorf("%s: %w", folder, err)
		}
		hidden := name != "." && strings.HasPrefix(entry.Name(), ".")
		isNote := strings.EqualFold(path.Ext(name), ".md") && !strings.EqualFold(entry.Name(), "README.md")
		switch {
		case entry.IsDir() && (hidden || regularfile.Same(filepath.Join(folder, name), out)):
			return fs.SkipDir
		case !entry.IsDir() && !hidden && isNote:
			notes = append(notes, name)
		}
		return nil
	})
	return notes, err
}

func readText(file string) (string, error) {
	data, err := regularfile.Read(file, maxDocument)
	if err != nil {
		return "", err
	}
	document, err := plaintext.Decode(data)
	if err != nil || !utf8.ValidString(document) {
		return "", fmt.Errorf("%s is not UTF-8 text; save it as UTF-8", file)
	}
	return document, nil
}
