package casefile

import (
	"slices"
	"strings"
	"unicode"
)

// A table is the rows of one section. People put blank lines and notes between
// rows, so every row counts until a table with another header begins.
type table struct {
	doc    *document
	mark   string
	header []string
	// top is the line that a new row goes below, or nil if the header is gone.
	top  *line
	rows []*row
}

type row struct {
	line *line
	// spans holds where each cell is in the line, padding included.
	spans [][2]int
}

func (d *document) table(mark string, header []string) *table {
	t := &table{doc: d, mark: mark, header: header}
	start, end, _ := d.section(mark)
	var all []*row
	for _, l := range d.lines[start:end] {
		if r := parseRow(l, len(header)); r != nil {
			all = append(all, r)
		}
	}
	title := t.titleAmong(all)
	ours := true
	for i, r := range all {
		switch {
		case r.isRule():
			if i > 0 && t.top == all[i-1].line {
				t.top = r.line
			}
		case r.cell(0) == title && len(r.spans) >= len(header)-1:
			if ours = true; t.top == nil {
				t.top = r.line
			}
		case isHeader(all, i):
			ours = false
		case ours:
			t.rows = append(t.rows, r)
		}
	}
	return t
}

func isHeader(all []*row, i int) bool { return i+1 < len(all) && all[i+1].isRule() && !all[i].isRule() }

// titleAmong returns the first cell of the table's header: the expected one,
// or that of a header as wide, which a person may have translated.
func (t *table) titleAmong(all []*row) string {
	if !slices.ContainsFunc(all, func(r *row) bool { return r.cell(0) == t.header[0] }) {
		for i, r := range all {
			if isHeader(all, i) && len(r.spans) >= len(t.header) {
				return r.cell(0)
			}
		}
	}
	return t.header[0]
}

// parseRow returns nil if the line is not a row of a table that wide.
func parseRow(l *line, width int) *row {
	if l.literal || !strings.Contains(l.text, "|") {
		return nil
	}
	spans := splitCells(l.text, true)
	// In |C:\games\|daily| the backslash ends a path and escapes nothing.
	if len(spans) < width {
		if plain := splitCells(l.text, false); len(plain) == width {
			spans = plain
		}
	}
	if len(spans) == 0 || !strings.HasPrefix(trim(l.text), "|") && strings.Count(l.text, "|") < width-1 {
		return nil
	}
	return &row{line: l, spans: spans}
}

func splitCells(text string, escapes bool) [][2]int {
	var spans [][2]int
	start := 0
	for i := range len(text) {
		if text[i] != '|' || escapes && i > 0 && text[i-1] == '\\' {
			continue
		}
		if start > 0 || trim(text[:i]) != "" {
			spans = append(spans, [2]int{start, i})
		}
		start = i + 1
	}
	if trim(text[start:]) != "" {
		spans = append(spans, [2]int{start, len(text)})
	}
	return spans
}

func (r *row) isRule() bool {
	return strings.Contains(r.line.text, "-") && strings.Trim(r.line.text, "|-: \t\u00a0\u3000") == ""
}

func (r *row) cell(column int) string {
	if column >= len(r.spans) {
		return ""
	}
	return decodeCell(r.line.text[r.spans[column][0]:r.spans[column][1]])
}

func decodeCell(text string) string {
	text = trim(text)
	for _, wrapper := range [...]string{"**", "`"} {
		if len(text) > 2*len(wrapper) && strings.HasPrefix(text, wrapper) && strings.HasSuffix(text, wrapper) {
			text = trim(text[len(wrapper) : len(text)-len(wrapper)])
		}
	}
	// Formatters escape underscores, but in a Windows path \_ starts a name.
	if strings.Count(text, `\`) == strings.Count(text, `\_`) && !strings.Contains(text, `:\`) {
		text = strings.ReplaceAll(text, `\_`, "_")
	}
	for _, special := range [...]string{"|", "<", "["} {
		text = strings.ReplaceAll(text, `\`+special, special)
	}
	return text
}

// encodeCell keeps a file's name from ending the cell or becoming markup.
func encodeCell(text string) string {
	for _, special := range [...]string{"|", "<", "["} {
		text = strings.ReplaceAll(text, special, `\`+special)
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

func (t *table) find(key string) *row {
	key = decodeCell(encodeCell(key))
	for _, r := range t.rows {
		if r.cell(0) == key {
			return r
		}
	}
	return nil
}

// set changes one cell and leaves the rest of the line alone.
func (t *table) set(r *row, column int, text string) {
	if r.cell(column) == decodeCell(encodeCell(text)) {
		return
	}
	if missing := column + 1 - len(r.spans); missing > 0 {
		end := r.spans[len(r.spans)-1][1]
		r.line.text = r.line.text[:end] + " " + strings.Repeat("|  ", missing) + "|"
		r.spans = splitCells(r.line.text, true)
	}
	span, padded := r.spans[column], " "+encodeCell(text)+" "
	r.line.text = r.line.text[:span[0]] + padded + r.line.text[span[1]:]
	shift := len(padded) - (span[1] - span[0])
	r.spans[column][1] += shift
	for i := column + 1; i < len(r.spans); i++ {
		r.spans[i] = [2]int{r.spans[i][0] + shift, r.spans[i][1] + shift}
	}
}

func formatRow(cells []string) string {
	text := "|"
	for _, cell := range cells {
		text += " " + encodeCell(cell) + " |"
	}
	return text
}

func (t *table) insert(cells []string) {
	l := &line{text: formatRow(cells), eol: t.doc.eol}
	t.placeFirst(&row{line: l, spans: splitCells(l.text, true)})
}

func (t *table) placeFirst(r *row) {
	if t.top == nil {
		t.top = t.doc.extend(t.mark, formatRow(t.header), "|"+strings.Repeat("---|", len(t.header)))[1]
	}
	t.doc.lines = slices.Insert(t.doc.lines, slices.Index(t.doc.lines, t.top)+1, r.line)
	t.rows = slices.Insert(t.rows, 0, r)
}

func (t *table) remove(r *row) {
	t.doc.lines = slices.DeleteFunc(t.doc.lines, func(l *line) bool { return l == r.line })
	t.rows = slices.DeleteFunc(t.rows, func(other *row) bool { return other == r })
}
