package files

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"os"
	"path"
	"strings"

	"github.com/cespare/xxhash/v2"
	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/internal/plaintext"
	"github.com/focus-guard/focus-guard/internal/regularfile"
	"github.com/focus-guard/focus-guard/starlib"
)

// sniffBytes is as much as git reads to tell text from binary.
const sniffBytes = 8000

func fingerprint(_ *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	var name string
	var shaLimit, hashLimit int64
	if err := unpack("path", &name, "sha_limit", &shaLimit, "hash_limit", &hashLimit); err != nil {
		return nil, err
	}
	file, info, err := regularfile.Open(name)
	if err != nil {
		return starlark.None, nil
	}
	defer file.Close()
	var method, digest string
	switch size := info.Size(); {
	case size <= shaLimit:
		method = "sha"
		digest, err = sum(sha256.New(), file, size)
	case size <= hashLimit:
		method = "xxhash"
		digest, err = sum(xxhash.New(), file, size)
	default:
		if digest = gitState(name); digest != "" {
			method = "git"
		}
	}
	if err != nil {
		return starlark.None, nil
	}
	micros := max(0, info.ModTime().UnixMicro())
	return starlib.Struct(starlark.StringDict{
		"size":   starlark.MakeInt64(info.Size()),
		"mtime":  starlark.String(fmt.Sprintf("%d.%03d", micros/1000, micros%1000)),
		"method": starlark.String(method),
		"digest": starlark.String(digest),
	}), nil
}

// sum stops at size, because a log may grow as fast as it is read.
func sum(h hash.Hash, file io.Reader, size int64) (string, error) {
	_, err := io.Copy(h, io.LimitReader(file, size))
	return hex.EncodeToString(h.Sum(nil)), err
}

func isText(_ *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	var name string
	if err := unpack("path", &name); err != nil {
		return nil, err
	}
	head, err := regularfile.Head(name, sniffBytes)
	if err != nil {
		return starlark.False, nil
	}
	text, err := plaintext.Decode(head)
	return starlark.Bool(err == nil && !strings.Contains(text, "\x00")), nil
}

func countLines(_ *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	var name string
	var limit int64
	if err := unpack("path", &name, "limit", &limit); err != nil {
		return nil, err
	}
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

func caseTwin(_ *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	var name string
	if err := unpack("path", &name); err != nil {
		return nil, err
	}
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

func born(_ *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	var name string
	if err := unpack("path", &name); err != nil {
		return nil, err
	}
	info, err := os.Stat(name)
	if err != nil {
		return starlark.None, nil
	}
	return starlark.MakeInt64(birthTime(name, info).UnixMilli()), nil
}
