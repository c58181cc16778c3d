package report

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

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
		return p.stream(stdout)
	}
	if err := p.replace(path); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// replace is atomicfile.Write for a page that may be too large to hold in memory.
func (p *Page) replace(path string) error {
	temp, err := os.CreateTemp(filepath.Dir(path), atomicfile.TempPattern)
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	if err := errors.Join(p.stream(temp), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}

func (p *Page) stream(to io.Writer) error {
	out := bufio.NewWriter(to)
	if err := p.render(out); err != nil {
		return err
	}
	return out.Flush()
}
