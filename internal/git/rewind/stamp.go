package rewind

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/cespare/xxhash/v2"

	"github.com/focus-guard/focus-guard/internal/git"
	"github.com/focus-guard/focus-guard/internal/regularfile"
)

// markOf tells one state of a checkout from another by the files that git keeps it in, without starting git.
func markOf(root string) Mark {
	if root == "" {
		return Mark{}
	}
	own, common := git.Dirs(root)
	return Mark{Root: root, Refs: refsStamp(own, common), Index: indexStamp(filepath.Join(own, "index"))}
}

func indexFile(root string) string {
	own, _ := git.Dirs(root)
	return filepath.Join(own, "index")
}

func digest(text string) string { return strconv.FormatUint(xxhash.Sum64String(text), 16) }

// refsStamp reads the small files, since a ref that moves keeps its size and may keep its time.
func refsStamp(own, common string) string {
	hash := xxhash.New()
	read := func(name string) {
		data, _ := regularfile.Read(name, 1<<20)
		fmt.Fprintf(hash, "%s\x00%s\x00", name, data)
	}
	date := func(name string) {
		if info, err := os.Stat(name); err == nil {
			fmt.Fprintln(hash, name, info.Size(), info.ModTime().UnixNano())
		}
	}
	walk := func(dir string, folders bool, note func(string)) {
		// What cannot be read adds nothing.
		_ = filepath.WalkDir(filepath.Join(common, dir), func(name string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() == folders {
				note(name)
			}
			return nil
		})
	}
	read(filepath.Join(own, head))
	read(filepath.Join(own, "reftable", "tables.list"))
	for _, name := range []string{"reftable/tables.list", "logs/refs/stash", "config"} {
		read(filepath.Join(common, name))
	}
	date(filepath.Join(common, "packed-refs"))
	walk(branches, false, read)
	walk(tags, false, date)
	walk(remotes, true, date)
	return strconv.FormatUint(hash.Sum64(), 16)
}

// indexStamp is "" where there is no index. An index ends in its checksum.
func indexStamp(name string) string {
	info, err := os.Stat(name)
	if err != nil || !info.Mode().IsRegular() {
		return ""
	}
	var tail []byte
	if file, err := os.Open(name); err == nil {
		tail, _ = io.ReadAll(io.NewSectionReader(file, max(0, info.Size()-32), 32))
		file.Close()
	}
	return digest(fmt.Sprint(info.Size(), info.ModTime().UnixNano(), tail))
}
