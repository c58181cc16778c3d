package report

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"

	"github.com/focus-guard/focus-guard/internal/atomicfile"
)

// CheckTarget fails if a page cannot take the place of what is at path.
func CheckTarget(path string) error {
	if target, err := os.Stat(path); err == nil && !target.Mode().IsRegular() {
		return fmt.Errorf("%s is a folder or a device; write the page elsewhere", path)
	}
	return nil
}

// Save writes the page to a file, or with "-" to stdout.
func (p *Page) Save(path string, stdout io.Writer) error {
	if path == "-" {
		out := bufio.NewWriter(stdout)
		if err := p.render(out); err != nil {
			return err
		}
		return out.Flush()
	}
	var html bytes.Buffer
	if err := p.render(&html); err != nil {
		return err
	}
	if err := atomicfile.Write(path, html.Bytes(), 0o600); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}
