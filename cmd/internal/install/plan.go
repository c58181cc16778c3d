package install

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/focus-guard/focus-guard/cmd/internal/install/edit"
	"github.com/focus-guard/focus-guard/internal/plaintext"
)

// plan gathers changes to files, so that none is made unless all can be.
// After the first error it takes no more.
type plan struct {
	guardHome string
	made      *receipt
	files     []*change
	err       error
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

func newPlan(s *setup) *plan {
	return &plan{guardHome: s.guardHome, made: readReceipt(s.guardHome)}
}

// edit changes a settings file. One that install made, and that now says nothing, is removed.
func (p *plan) edit(path string, rewrite func(text string) (string, error)) {
	c := p.open(path)
	if c == nil {
		return
	}
	text, err := rewrite(c.new)
	if err != nil {
		p.refuse(path, err)
		return
	}
	c.new, c.remove = text, edit.IsBlank(text) && (!c.existed || p.made.has(path))
}

func (p *plan) editJSON(path string, rewrite func(*edit.JSON)) {
	p.editAs(edit.ParseJSON, path, rewrite)
}

// editJSONC is for a host that allows comments in its settings.
func (p *plan) editJSONC(path string, rewrite func(*edit.JSON)) {
	p.editAs(edit.ParseJSONC, path, rewrite)
}

type jsonParser func(text string) (*edit.JSON, error)

func (p *plan) editAs(parse jsonParser, path string, rewrite func(*edit.JSON)) {
	p.edit(path, func(text string) (string, error) {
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

func (p *plan) write(path, content string) {
	if c := p.open(path); c != nil {
		c.new, c.whole = content, true
	}
}

func (p *plan) remove(path string) {
	if c := p.open(path); c != nil {
		c.new, c.remove, c.whole = "", true, true
	}
}

func (p *plan) fail(err error) {
	if p.err == nil {
		p.err = err
	}
}

func (p *plan) refuse(path string, cause error) {
	p.fail(fmt.Errorf("%s: %w; nothing was changed", path, cause))
}

func (p *plan) open(path string) *change {
	if p.err != nil {
		return nil
	}
	if i := slices.IndexFunc(p.files, func(c *change) bool { return c.path == path }); i >= 0 {
		return p.files[i]
	}
	c, err := load(path)
	if err != nil {
		p.refuse(path, err)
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

// readText returns "" for a missing file.
func readText(path string) (string, error) {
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

func (p *plan) changes() []*change {
	return slices.DeleteFunc(slices.Clone(p.files), func(c *change) bool { return c.verb() == "" })
}

// describe shows only the lines that change: those around them can hold a person's keys.
func (p *plan) describe(out io.Writer) error {
	if p.err != nil {
		return p.err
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
		fmt.Fprintln(out, "nothing to change")
	}
	return nil
}

// setKeys sets an object's keys one by one, so that those a person added stay.
func setKeys(doc *edit.JSON, path string, values map[string]any) {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		doc.Set(path+"."+key, values[key])
	}
}

func newJSON(fill func(*edit.JSON)) string {
	doc, _ := edit.ParseJSON("")
	fill(doc)
	text, _ := doc.Text() // no edit of an empty document conflicts with anything
	return text
}
