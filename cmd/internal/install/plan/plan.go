// Package plan changes a set of files together, after backing them up.
package plan

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/focus-guard/focus-guard/cmd/internal/install/edit"
	"github.com/focus-guard/focus-guard/internal/plaintext"
)

// Plan gathers changes to files, so that none is made unless all can be.
// After the first error it takes no more.
type Plan struct {
	guardHome string
	made      *receipt
	files     []*change
	Err       error
}

type change struct {
	path     string
	existed  bool
	bom      string
	old, new string
	remove   bool
	// whole is set for a file that is all the guard's own.
	whole bool
}

// New returns an empty plan.
func New(guardHome string) *Plan {
	return &Plan{guardHome: guardHome, made: readReceipt(guardHome)}
}

// Made reports whether an earlier plan created that file.
func (p *Plan) Made(path string) bool { return p.made.has(path) }

// Edit changes a settings file. One that install made, and that now says nothing, is removed.
func (p *Plan) Edit(path string, rewrite func(text string) (string, error)) {
	c := p.open(path)
	if c == nil {
		return
	}
	text, err := rewrite(c.new)
	if err != nil {
		p.Refuse(path, err)
		return
	}
	c.new, c.remove = text, edit.IsBlank(text) && (!c.existed || p.made.has(path))
}

func (p *Plan) EditJSON(path string, rewrite func(*edit.JSON)) {
	p.editAs(edit.ParseJSON, path, rewrite)
}

// EditJSONC is for a host that allows comments in its settings.
func (p *Plan) EditJSONC(path string, rewrite func(*edit.JSON)) {
	p.editAs(edit.ParseJSONC, path, rewrite)
}

type JSONParser func(text string) (*edit.JSON, error)

func (p *Plan) editAs(parse JSONParser, path string, rewrite func(*edit.JSON)) {
	p.Edit(path, func(text string) (string, error) {
		doc, err := parse(text)
		if err != nil {
			return "", err
		}
		before, _ := doc.Text()
		rewrite(doc)
		if after, err := doc.Text(); err != nil || after != before {
			return after, err
		}
		return text, nil
	})
}

func (p *Plan) Write(path, content string) {
	if c := p.open(path); c != nil {
		c.new, c.whole = content, true
	}
}

func (p *Plan) Remove(path string) {
	if c := p.open(path); c != nil {
		c.new, c.remove, c.whole = "", true, true
	}
}

func (p *Plan) Fail(err error) {
	if p.Err == nil {
		p.Err = err
	}
}

func (p *Plan) Refuse(path string, cause error) {
	p.Fail(fmt.Errorf("%s: %w; nothing was changed", path, cause))
}

func (p *Plan) open(path string) *change {
	if p.Err != nil {
		return nil
	}
	if i := slices.IndexFunc(p.files, func(c *change) bool { return c.path == path }); i >= 0 {
		return p.files[i]
	}
	c, err := load(path)
	if err != nil {
		p.Refuse(path, err)
		return nil
	}
	p.files = append(p.files, c)
	return c
}

func load(path string) (*change, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return &change{path: path}, nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, pathErr.Err
	}
	text, err := plaintext.Decode(data)
	bom, isUTF8 := strings.CutSuffix(string(data), text)
	if err != nil || !isUTF8 {
		return nil, errors.New("it is not UTF-8, which is all that hosts read")
	}
	return &change{path: path, existed: true, bom: bom, old: text, new: text}, nil
}

// ReadText returns "" for a missing file.
func ReadText(path string) (string, error) {
	c, err := load(path)
	if err != nil {
		return "", err
	}
	return c.old, nil
}

// verb is "" for a file that stays as it is.
func (c *change) verb() string {
	switch {
	case c.remove && c.existed:
		return "remove"
	case c.remove, c.existed && c.new == c.old:
		return ""
	case c.existed:
		return "update"
	}
	return "create"
}

func (p *Plan) changes() []*change {
	return slices.DeleteFunc(slices.Clone(p.files), func(c *change) bool { return c.verb() == "" })
}

// Describe shows only the lines that change: those around them can hold a person's keys.
func (p *Plan) Describe(out io.Writer) error {
	if p.Err != nil {
		return p.Err
	}
	for _, c := range p.changes() {
		fmt.Fprintf(out, "would %s %s\n", c.verb(), c.path)
		if c.whole {
			continue
		}
		_, hunks, _ := strings.Cut(string(diff.Diff("old", []byte(c.old), "new", []byte(c.new))), "\n@@")
		for line := range strings.Lines(hunks) {
			if line[0] == '+' || line[0] == '-' {
				fmt.Fprint(out, "  ", line)
			}
		}
	}
	if len(p.changes()) == 0 {
		fmt.Fprintln(out, "nothing to change in the host's files")
	}
	return nil
}
