package disk

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"
)

// Call is what a recorded call did to files. The rules fill in the tagged
// fields, in rules/pipeline/commands/replay.star.
type Call struct {
	Command string `json:"command"`
	// Runs is set for a command that may change files which it does not name.
	Runs bool `json:"runs"`
	// Prints is set where the result is the text of the call's one read.
	Prints bool    `json:"prints"`
	Reads  []Read  `json:"reads"`
	Writes []Write `json:"writes"`

	Succeeded bool
	Result    string
	Before    View
}

// Read is a file that a call looked at.
type Read struct {
	Path  string `json:"path"`
	Whole bool   `json:"whole"`
}

// Write is a change, in the words of rules/tools.toml. Content is nil where it is not known.
type Write struct {
	Path    string  `json:"path"`
	How     string  `json:"how"`
	Content *string `json:"content"`
	// Source is set on a move's destination.
	Source string `json:"source"`
	// Replacements are the old and new texts of an edit.
	Replacements [][2]string `json:"replacements"`
}

// View is what a host recorded of a call's file, as it was before the call.
type View struct {
	Existed bool
	Text    string
	// Exact is set if Text is the whole file.
	Exact bool
	Lines int
	// Binary is set for a picture or the like, of which no text is shown.
	Binary bool
}

// existing returns the files that must have been there for the call to succeed.
func (c *Call) existing() (names []string) {
	if !c.Succeeded {
		return nil
	}
	made := map[string]bool{}
	for _, write := range c.Writes {
		switch {
		case made[write.Path]:
		case write.How == "edit", write.How == "delete", write.How == "move" && write.Source == "", c.Before.Existed:
			names = append(names, write.Path)
		default:
			made[write.Path] = true
		}
	}
	for _, read := range c.Reads {
		if !made[read.Path] {
			names = append(names, read.Path)
		}
	}
	return withoutPatterns(names)
}

func withoutPatterns(names []string) (plain []string) {
	for _, name := range names {
		if !strings.ContainsAny(name, "*?") {
			plain = append(plain, name)
		}
	}
	return plain
}

// Lay puts down, before the session is played, every file that its calls show
// to be older than it.
func (d *Disk) Lay(calls []*Call) {
	touched := map[string]bool{}
	for _, call := range calls {
		for _, name := range call.existing() {
			if d.files[name] == nil && !isInside(name, touched) {
				d.show(d.ensure(name, d.start), call, d.start)
			}
		}
		for _, write := range call.Writes {
			if call.Succeeded && (d.files[write.Path] == nil || write.How != "meta") {
				touched[write.Path] = true
			}
		}
	}
}

func isInside(name string, folders map[string]bool) bool {
	for ; !folders[name]; name = path.Dir(name) {
		if name == path.Dir(name) {
			return false
		}
	}
	return true
}

// Begin brings the call's files to the state in which its result shows them.
func (d *Disk) Begin(call *Call, at time.Time) {
	for _, name := range call.existing() {
		d.show(d.ensure(name, d.unseenChange(d.start, at)), call, at)
	}
	if call.Runs {
		d.lastRun = at
	}
}

// unseenChange dates a change that no call names: to the session's own command
// if one has run since the file was seen, and else to just now.
func (d *Disk) unseenChange(seen, now time.Time) time.Time {
	if d.lastRun.After(seen) {
		return d.lastRun
	}
	return now
}

// show learns what the call shows of its one file.
func (d *Disk) show(f *file, call *Call, at time.Time) {
	if len(call.Reads)+len(call.Writes) != 1 || f.isDir && !call.Before.Existed {
		return
	}
	f.isDir, f.binary = false, call.Before.Binary
	view, printed := call.Before, ""
	if len(call.Reads) == 1 && call.Prints && !view.Existed {
		view.Text = call.Result
		if call.Reads[0].Whole && call.Command == "" {
			printed = call.Result
		}
	}
	textDiffers := f.exact && view.Exact && !sameText(f.text, view.Text)
	printDiffers := printed != "" && f.printed != "" && printed != f.printed
	changed := textDiffers || printDiffers
	if view.Exact || changed || !f.exact && len(view.Text) > len(f.text) {
		f.text, f.exact = view.Text, view.Exact
	}
	if changed {
		d.stamp(f, d.unseenChange(f.seen, at))
	}
	if printed != "" {
		f.printed = printed
	}
	if view.Exact || printed != "" {
		f.seen = at
	}
	f.lines = max(f.lines, view.Lines)
}

// sameText overlooks white space, which hosts tidy as they show or edit a file.
func sameText(a, b string) bool { return a == b || slices.Equal(strings.Fields(a), strings.Fields(b)) }

// Finish makes the call's changes.
func (d *Disk) Finish(call *Call, at time.Time) {
	d.followConflicts(call)
	if !call.Succeeded {
		return
	}
	for _, write := range call.Writes {
		switch {
		case strings.ContainsAny(write.Path, "*?"):
		case write.How == "delete":
			d.remove(write.Path)
		case write.Source != "":
			d.move(write.Source, write.Path, at)
		case write.How == "meta":
			d.touch(write.Path, at)
		case write.How == "edit":
			d.edit(write.Path, write.Replacements, at)
		case write.How == "append":
			f := d.ensure(write.Path, at)
			d.write(write.Path, f.text+write.text(), f.exact && write.Content != nil, at)
		case write.How == "overwrite":
			d.write(write.Path, write.text(), write.Content != nil, at)
		}
	}
}

func (w Write) text() string {
	if w.Content == nil {
		return ""
	}
	return *w.Content
}

// touch goes by the name to tell a new folder from a new file, since the rules do not say.
func (d *Disk) touch(name string, at time.Time) {
	if d.files[name] == nil {
		d.ensure(name, at).isDir = path.Ext(name) == ""
	}
}

// edit replaces every occurrence: where there are several, only such an edit succeeds.
func (d *Disk) edit(name string, replacements [][2]string, at time.Time) {
	f := d.ensure(name, at)
	text, exact := f.text, f.exact && len(replacements) > 0
	for _, pair := range replacements {
		if pair[0] != "" && strings.Contains(text, pair[0]) {
			text = strings.ReplaceAll(text, pair[0], pair[1])
		} else {
			exact = false
		}
	}
	before := f.digest
	d.write(name, text, exact, at)
	if !exact && len(replacements) > 0 {
		f.retrace(before, replacements)
	}
}

// retrace gives a file that is only partly known its earlier digest, where an edit repeats or reverts another.
func (f *file) retrace(before string, replacements [][2]string) {
	forth, back := before, ""
	for _, pair := range replacements {
		forth += fmt.Sprintf("%q%q", pair[0], pair[1])
		back += fmt.Sprintf("%q%q", pair[1], pair[0])
	}
	if f.leadsTo == nil {
		f.leadsTo = map[string]string{}
	}
	f.digest = cmp.Or(f.leadsTo[forth], f.digest)
	f.leadsTo[forth], f.leadsTo[f.digest+back] = f.digest, before
}
