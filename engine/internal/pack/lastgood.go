package pack

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/focus-guard/focus-guard/engine/internal/layer"
	"github.com/focus-guard/focus-guard/internal/atomicfile"
)

const (
	lastGoodFile    = "last-good.json"
	lastGoodVersion = 1
)

// goodFiles holds, by layer and name, the last version of each file that loaded.
// A workspace needs none, as its trusted copy loaded, and --rules is for trials.
type goodFiles map[string]map[string]layer.File

type lastGoodRecord struct {
	Version int       `json:"version"`
	Layers  goodFiles `json:"layers"`
}

func (s Source) lastGood() goodFiles {
	record := lastGoodRecord{Layers: goodFiles{}}
	if s.CacheDir != "" {
		encoded, _ := os.ReadFile(filepath.Join(s.CacheDir, lastGoodFile))
		json.Unmarshal(encoded, &record)
	}
	if record.Version != lastGoodVersion {
		return goodFiles{}
	}
	return record.Layers
}

// keepLastGood reports whether the record changed.
func (s Source) keepLastGood(before goodFiles, rejections []Rejection) bool {
	now := goodFiles{}
	for _, l := range s.Layers {
		if l.Altered {
			return false // these are not the files on disk
		}
		if l.Name != layer.UserName && !l.IsOrganisation() {
			continue
		}
		now[l.Name] = map[string]layer.File{}
		maps.Copy(now[l.Name], l.Files)
	}
	for _, rejection := range rejections {
		delete(now[rejection.Layer], rejection.File)
		if good, had := before[rejection.Layer][rejection.File]; had && now[rejection.Layer] != nil {
			now[rejection.Layer][rejection.File] = good
		}
	}
	if !slices.ContainsFunc(s.Layers, layer.Layer.IsBuiltin) || bytes.Equal(encode(now), encode(before)) {
		return false
	}
	recordPath := filepath.Join(s.CacheDir, lastGoodFile)
	return atomicfile.Write(recordPath, encode(lastGoodRecord{lastGoodVersion, now}), 0o600) == nil
}
