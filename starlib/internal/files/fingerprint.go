package files

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"
	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/internal/pace"
	"github.com/focus-guard/focus-guard/internal/plaintext"
	"github.com/focus-guard/focus-guard/internal/regularfile"
	"github.com/focus-guard/focus-guard/starlib"
)

// sniffBytes is as much as git reads to tell text from binary.
const sniffBytes = 8000

// hashingTime is what one event may spend on digests. The host is waiting, so
// the files that remain are known by their size and time alone.
const hashingTime = 2 * time.Second * pace.Slowdown

func fingerprint(w *starlib.World, name string, shaLimit, hashLimit int64) (starlark.Value, error) {
	file, info, err := regularfile.Open(name)
	if err != nil {
		return starlark.None, nil
	}
	defer file.Close()
	key := fmt.Sprintln("fingerprint", name, info.Size(), info.ModTime().UnixNano(), shaLimit, hashLimit)
	return w.Unlocked(key, func() (starlark.Value, error) {
		if w.Slow != nil {
			if w.Slow.Hashing > hashingTime {
				return printOf(info, "", ""), nil
			}
			defer func(began time.Time) { w.Slow.Hashing += time.Since(began) }(time.Now())
		}
		method, digest, err := digestOf(file, info.Size(), shaLimit, hashLimit)
		if err != nil {
			return starlark.None, nil
		}
		return printOf(info, method, digest), nil
	})
}

func digestOf(file *os.File, size, shaLimit, hashLimit int64) (method, digest string, err error) {
	switch {
	case size <= shaLimit:
		digest, err = sum(sha256.New(), file, size)
		return "sha", digest, err
	case size <= hashLimit:
		digest, err = sum(xxhash.New(), file, size)
		return "xxhash", digest, err
	}
	if digest = gitState(file.Name()); digest != "" {
		method = "git"
	}
	return method, digest, nil
}

func printOf(info fs.FileInfo, method, digest string) starlark.Value {
	micros := max(0, info.ModTime().UnixMicro())
	return starlib.Struct(starlark.StringDict{
		"size":   starlark.MakeInt64(info.Size()),
		"mtime":  starlark.String(fmt.Sprintf("%d.%03d", micros/1000, micros%1000)),
		"method": starlark.String(method),
		"digest": starlark.String(digest),
	})
}

// sum stops at size, because a log may grow as fast as it is read.
func sum(h hash.Hash, file io.Reader, size int64) (string, error) {
	_, err := io.Copy(h, io.LimitReader(file, size))
	return hex.EncodeToString(h.Sum(nil)), err
}

func isText(_ *starlib.World, name string) (starlark.Value, error) {
	head, err := regularfile.Head(name, sniffBytes)
	if err != nil {
		return starlark.False, nil
	}
	text, err := plaintext.Decode(head)
	return starlark.Bool(err == nil && !strings.Contains(text, "\x00")), nil
}

func countLines(_ *starlib.World, name string, limit int64) (starlark.Value, error) {
	data, err := regularfile.Read(name, limit)
	if err != nil {
		return starlark.None, nil
	}
	count := bytes.Count(data, []byte("\n"))
	if len(data) > 0 && data[len(data)-1] != '\n' {
		count++
	}
	return starlark.MakeInt(count), nil
}

func caseTwin(_ *starlib.World, name string) (starlark.Value, error) {
	dir, base := path.Split(name)
	entries, _ := (&boundedFS{base: dir, left: maxGlobEntries}).ReadDir(".")
	var twin starlark.Value = starlark.None
	for _, entry := range entries {
		if entry.Name() == base {
			return starlark.None, nil
		} else if strings.EqualFold(entry.Name(), base) {
			twin = starlark.String(dir + entry.Name())
		}
	}
	return twin, nil
}

func clock(_ *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	return starlark.MakeInt64(stampClock().UnixMilli()), unpack()
}

func born(_ *starlib.World, name string) (starlark.Value, error) {
	info, err := os.Stat(name)
	if err != nil {
		return starlark.None, nil
	}
	return starlark.MakeInt64(birthTime(name, info).UnixMilli()), nil
}
