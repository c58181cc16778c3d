package plan

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/focus-guard/focus-guard/internal/atomicfile"
	"github.com/focus-guard/focus-guard/internal/gitignore"
)

// Apply backs up every file that will change, and then changes them.
func (p *Plan) Apply(out io.Writer) error {
	if p.Err != nil {
		return p.Err
	}
	changes := p.changes()
	if len(changes) == 0 {
		fmt.Fprintln(out, "nothing to change in the host's files")
		return nil
	}
	if err := p.backUp(out, changes); err != nil {
		return fmt.Errorf("nothing was changed, as no backup could be made: %w", err)
	}
	for _, c := range changes {
		if err := p.commit(c); err != nil {
			return errors.Join(err, p.made.save())
		}
		fmt.Fprintf(out, "%sd %s\n", c.verb(), c.path)
	}
	return p.made.save()
}

func (p *Plan) backUp(out io.Writer, changes []*change) error {
	if err := os.MkdirAll(p.guardHome, 0o700); err != nil {
		return err
	}
	gitignore.Ensure(p.guardHome, "/"+receiptFile)
	if !slices.ContainsFunc(changes, func(c *change) bool { return c.existed }) {
		return nil
	}
	parent := filepath.Join(p.guardHome, "backups")
	if err := gitignore.Private(parent); err != nil {
		return err
	}
	dir, err := os.MkdirTemp(parent, time.Now().Format("20060102-150405-"))
	if err != nil {
		return err
	}
	for _, c := range changes {
		if !c.existed {
			continue
		}
		if err := os.WriteFile(backupPath(dir, c.path), []byte(c.bom+c.old), 0o600); err != nil {
			return err
		}
	}
	fmt.Fprintln(out, "backed up to", dir)
	return nil
}

// backupPath adds the folder's name, which tells apart the files of DSH's profiles, and a number if that is not enough.
func backupPath(dir, file string) string {
	name := strings.TrimPrefix(filepath.Base(filepath.Dir(file)), ".") + "-" + filepath.Base(file)
	path := filepath.Join(dir, name)
	for number := 2; isTaken(path); number++ {
		path = filepath.Join(dir, fmt.Sprint(number, "-", name))
	}
	return path
}

func (p *Plan) commit(c *change) error {
	if c.remove {
		return p.made.remove(c.path)
	}
	// A settings file is often a link into a dotfiles folder, and stays one.
	target, mode := c.path, fs.FileMode(0o600)
	if resolved, err := filepath.EvalSymlinks(c.path); err == nil {
		target = resolved
	}
	if info, err := os.Stat(target); err == nil {
		mode = info.Mode().Perm()
	}
	p.made.add(target)
	return atomicfile.WriteInFolder(target, []byte(c.bom+c.new), mode)
}

func isTaken(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
