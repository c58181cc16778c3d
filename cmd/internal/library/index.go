package library

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

const (
	indexName    = "INDEX.md"
	indexVersion = "<!-- focus-guard library 1: rebuilt by `focus-guard library build`; edit the sources instead -->"
	indexHeader  = "| id | 积木 | 标题 | sha256(前16) | 源 | 状态 |"

	statusNew     = "新建"
	statusKept    = "保留"
	statusRetired = "retired"
	sourceGone    = "(源已移除)"
)

// block is a row of the index.
type block struct {
	number                           int
	file, title, sum, source, status string
}

func (b block) id() string { return fmt.Sprintf("B%03d", b.number) }

const (
	// The file's cell may be a link, and older indexes leave | in titles unescaped.
	fileCell = `[^|]*?(B\d+-[\pL\pN-]+\.md)[^|]*`
	sumCell  = " *`?([0-9a-f]{16})`? *"
)

var (
	rowPattern = regexp.MustCompile(`^\| B(\d{1,9}) *\|` + fileCell + `\|(.*)\|` + sumCell + `\|(.*)\| *(\S+) *\|$`)

	escapeCell   = strings.NewReplacer(`\`, `\\`, `|`, `\|`, `<`, `\<`, `[`, `\[`, "\n", " ", "\r", " ")
	unescapeCell = strings.NewReplacer(`\\`, `\`, `\|`, `|`, `\<`, `<`, `\[`, `[`)
)

func renderIndex(blocks []block) string {
	var out strings.Builder
	fmt.Fprintf(&out, "# Library · 积木索引\n\n%s\n\nCite a block as `[经验:B001]`.\n\n", indexVersion)
	fmt.Fprintf(&out, "%s\n|---|---|---|---|---|---|\n", indexHeader)
	for _, b := range blocks {
		fmt.Fprintf(&out, "| %s | %s | %s | %s | %s | %s |\n",
			b.id(), b.file, escapeCell.Replace(b.title), b.sum, escapeCell.Replace(b.source), b.status)
	}
	return out.String()
}

// parseIndex returns each block once, though the table may repeat under topic headings.
func parseIndex(path, index string) (blocks []block, err error) {
	if !strings.Contains(strings.ReplaceAll(index, " ", ""), strings.ReplaceAll(indexHeader, " ", "")) {
		return nil, fmt.Errorf("%s is not the index of a library", path)
	}
	seen := map[int]bool{}
	for i, line := range strings.Split(index, "\n") {
		if !strings.HasPrefix(line, "| B") {
			continue
		}
		cells := rowPattern.FindStringSubmatch(strings.TrimSpace(line))
		if cells == nil {
			const mend = "delete the index and build again to recover it from the blocks"
			return nil, fmt.Errorf("%s:%d: this row is damaged; %s", path, i+1, mend)
		}
		if number, _ := strconv.Atoi(cells[1]); !seen[number] {
			seen[number] = true
			blocks = append(blocks, block{number, cells[2], cell(cells[3]), cells[4], cell(cells[5]), cells[6]})
		}
	}
	return blocks, nil
}

func cell(text string) string { return unescapeCell.Replace(strings.TrimSpace(text)) }

// Files returns the names of the blocks in a built library that are not retired.
func Files(folder string) ([]string, error) {
	path := filepath.Join(folder, indexName)
	index, err := readText(path)
	if err != nil {
		return nil, err
	}
	blocks, err := parseIndex(path, index)
	var files []string
	for _, b := range blocks {
		if b.status != statusRetired {
			files = append(files, b.file)
		}
	}
	return files, err
}
