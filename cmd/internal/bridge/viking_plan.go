package bridge

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/library"
	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
	"github.com/focus-guard/focus-guard/internal/atomicfile"
	"github.com/focus-guard/focus-guard/internal/plaintext"
	"github.com/focus-guard/focus-guard/internal/regularfile"
)

const vikingRoot = "viking://resources/focus-guard-library"

// OpenViking's limits on one batch write.
const (
	maxOperations   = 256
	maxFileBytes    = 8 << 20
	maxRequestBytes = 16 << 20
)

// vikingPlan is every request of an upload. It is also the offline payload.
type vikingPlan struct {
	Version int           `json:"version"`
	Mkdir   vikingFolder  `json:"mkdir"`
	Batches []vikingBatch `json:"batches"`

	blocks  int
	leftOut []error // one for each block that no request can carry
}

type vikingFolder struct {
	URI         string `json:"uri"`
	Description string `json:"description"`
}

type vikingBatch struct {
	RootURI    string        `json:"root_uri"`
	Operations []vikingWrite `json:"operations"`
	Wait       bool          `json:"wait"`

	size int // once encoded
}

type vikingWrite struct {
	URI     string `json:"uri"`
	Content string `json:"content"`
	Mode    string `json:"mode"`
}

func planUpload(folder string) (*vikingPlan, error) {
	files, err := library.Files(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s holds no library; run `focus-guard library build` first", folder)
	} else if err != nil {
		return nil, err
	}
	root := vikingFolder{vikingRoot + "/", "FocusGuard library blocks"}
	plan := &vikingPlan{Version: 1, Mkdir: root, Batches: []vikingBatch{}}
	seen := map[string]bool{}
	for _, file := range files {
		if seen[file] {
			continue
		}
		seen[file] = true
		if err := plan.add(folder, file); err != nil {
			plan.leftOut = append(plan.leftOut, fmt.Errorf("left out %s: %w", file, err))
		}
	}
	return plan, nil
}

func (p *vikingPlan) add(folder, file string) error {
	path := filepath.Join(folder, file)
	if _, err := os.Readlink(path); err == nil {
		return errors.New("it is a link, and could lead to any file")
	}
	data, err := regularfile.Read(path, maxFileBytes)
	if err != nil {
		return err
	}
	content, err := plaintext.Decode(data)
	if err != nil {
		return err
	}
	write := vikingWrite{vikingRoot + "/" + file, content, "upsert"}
	size := len(encode(write)) + len(",")
	empty := vikingBatch{RootURI: vikingRoot, Wait: true}
	if empty.size = len(encode(empty)); len(content) > maxFileBytes || empty.size+size > maxRequestBytes {
		return errors.New("once encoded it is larger than OpenViking accepts")
	}
	n := len(p.Batches)
	if n == 0 || len(p.Batches[n-1].Operations) == maxOperations || p.Batches[n-1].size+size > maxRequestBytes {
		p.Batches = append(p.Batches, empty)
	}
	last := &p.Batches[len(p.Batches)-1]
	last.Operations, last.size = append(last.Operations, write), last.size+size
	p.blocks++
	return nil
}

func (p *vikingPlan) save(cmd *cobra.Command, path string) error {
	if err := atomicfile.Write(path, append(encode(p), '\n'), 0o644); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	blocks, requests := trail.Count(p.blocks, "block"), trail.Count(len(p.Batches), "request")
	_, err := fmt.Fprintf(cmd.OutOrStdout(), "wrote %s in %s to %s\n", blocks, requests, path)
	return err
}
