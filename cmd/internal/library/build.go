package library

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/focus-guard/focus-guard/internal/atomicfile"
	"github.com/focus-guard/focus-guard/internal/filelock"
	"github.com/focus-guard/focus-guard/internal/gitignore"
)

// outcome counts what a build did.
type outcome struct{ added, kept, retired, written int }

func (o outcome) String() string {
	if o.written == 0 {
		return fmt.Sprintf("up to date: %d kept, %d retired", o.kept, o.retired)
	}
	return fmt.Sprintf("built: %d new, %d kept, %d retired", o.added, o.kept, o.retired)
}

// builder brings one output folder up to date.
type builder struct {
	outcome
	folder string
	now    time.Time
	blocks []block        // by number
	bySum  map[string]int // index into blocks
}

func build(folder string, passages []passage, now time.Time) (outcome, error) {
	if err := gitignore.Ensure(folder, "/.lock", "/"+indexName, "/B[0-9]*.md"); err != nil {
		return outcome{}, err
	}
	release, err := filelock.Acquire(filepath.Join(folder, ".lock"))
	if err != nil {
		return outcome{}, err
	}
	defer release()

	b := builder{folder: folder, now: now, bySum: map[string]int{}}
	oldIndex, err := b.recall()
	if err != nil {
		return outcome{}, err
	}
	for _, p := range passages {
		if err := b.place(p); err != nil {
			return outcome{}, err
		}
	}
	b.retired = len(b.blocks) - b.added - b.kept
	// A block stays marked as new until a build has something else to record.
	index := renderIndex(b.blocks)
	if index != strings.ReplaceAll(oldIndex, "| "+statusNew+" |\n", "| "+statusKept+" |\n") {
		err = b.write(indexName, index)
	}
	return b.outcome, err
}

// recall loads the known blocks, all retired until a passage claims them. Block
// files count as well as the index, so that losing either never reuses an id.
func (b *builder) recall() (index string, err error) {
	path := filepath.Join(b.folder, indexName)
	if index, err = readText(path); err == nil {
		index = strings.ReplaceAll(index, "\r\n", "\n")
		b.blocks, err = parseIndex(path, index)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if err := b.recallUnindexed(); err != nil {
		return "", err
	}
	slices.SortStableFunc(b.blocks, func(x, y block) int { return cmp.Compare(x.number, y.number) })
	for i := range b.blocks {
		b.blocks[i].status, b.blocks[i].source = statusRetired, sourceGone
		b.bySum[b.blocks[i].sum] = i
	}
	return index, nil
}

var (
	blockName   = regexp.MustCompile(`^B(\d{1,9})-[\pL\pN-]+\.md$`)
	fingerprint = regexp.MustCompile(`^[0-9a-f]{16}$`)
)

func (b *builder) recallUnindexed() error {
	entries, err := os.ReadDir(b.folder)
	if err != nil {
		return err
	}
	indexed := map[string]bool{}
	for _, known := range b.blocks {
		indexed[known.file] = true
	}
	for _, entry := range entries {
		name := blockName.FindStringSubmatch(entry.Name())
		if name == nil || indexed[entry.Name()] {
			continue
		}
		path := filepath.Join(b.folder, entry.Name())
		content, err := readText(path)
		if err != nil {
			return err
		}
		title, sum := field(content, "title"), field(content, "sha256")
		if !fingerprint.MatchString(sum) {
			return fmt.Errorf("%s is named like a block but is not one; move it away", path)
		}
		number, _ := strconv.Atoi(name[1])
		b.blocks = append(b.blocks, block{number: number, file: entry.Name(), title: title, sum: sum})
	}
	return nil
}

// place gives a passage its block: the one with its fingerprint, or the next.
func (b *builder) place(p passage) error {
	sum := p.fingerprint()
	at, known := b.bySum[sum]
	switch {
	case !known:
		added := block{number: 1, sum: sum, status: statusNew}
		if at = len(b.blocks); at > 0 {
			added.number = b.blocks[at-1].number + 1
		}
		added.file = added.id() + "-" + slug(p.title) + ".md"
		b.blocks, b.bySum[sum] = append(b.blocks, added), at
		b.added++
	case b.blocks[at].status == statusRetired:
		b.blocks[at].status = statusKept
		b.kept++
	default:
		return nil // the same passage in a second place
	}
	b.blocks[at].title, b.blocks[at].source = p.title, p.path+"#"+p.title
	return b.writeBlock(b.blocks[at], p)
}

func (b *builder) writeBlock(row block, p passage) error {
	old, _ := readText(filepath.Join(b.folder, row.file)) // whatever is wrong with it, writing mends it
	built := cmp.Or(field(old, "built"), b.now.UTC().Format(time.RFC3339))
	// Go's quoting is also YAML's.
	content := fmt.Sprintf("---\nid: %s\ntitle: %q\nsource: %q\nsha256: %q\nbuilt: %s\ntags: %q\n---\n\n## %s\n\n%s\n",
		row.id(), row.title, row.source, row.sum, built, p.tag+","+slug(p.title), p.title, p.body)
	if content == strings.ReplaceAll(old, "\r\n", "\n") {
		return nil
	}
	return b.write(row.file, content)
}

func (b *builder) write(name, content string) error {
	b.written++
	return atomicfile.Write(filepath.Join(b.folder, name), []byte(content), 0o644)
}

// field reads front matter line by line, because the original's is not always valid YAML.
func field(content, name string) string {
	matter, _, _ := strings.Cut(content, "\n---")
	_, value, _ := strings.Cut(matter, "\n"+name+": ")
	value, _, _ = strings.Cut(value, "\n")
	value = strings.TrimSpace(value)
	if unquoted, err := strconv.Unquote(value); err == nil {
		return unquoted
	}
	return value
}
