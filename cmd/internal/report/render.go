package report

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed page.css
	styles string
	//go:embed words.toml
	wordsFile string
)

// vocabulary holds the page's own words, by language and then by key.
type vocabulary map[string]map[string]string

func (p *Page) render(out io.Writer) error {
	if p.Language == "" {
		if p.Language = "en"; 2*p.inChinese > p.TaskCount {
			p.Language = "zh"
		}
	}
	var words vocabulary
	if _, err := toml.Decode(wordsFile, &words); err != nil {
		return err
	}
	t, err := template.New("page").Funcs(template.FuncMap{
		"styles":       func() template.CSS { return template.CSS(styles) },
		"say":          func(key string, args ...any) (string, error) { return say(words[p.Language], key, args) },
		"label":        p.label,
		"tone":         tone,
		"text":         trail.Printable,
		"session":      trail.ShortSession,
		"when":         when,
		"percent":      percent,
		"shown":        p.shown(),
		"several":      p.Several,
		"momentLayout": p.momentLayout,
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return t.Execute(out, p)
}

// say prefers the key's "-one" form when the first argument is 1.
func say(words map[string]string, key string, args []any) (string, error) {
	format, known := words[key]
	if !known {
		return "", fmt.Errorf("the page has no words for %q", key)
	}
	if len(args) > 0 && args[0] == 1 {
		format = cmp.Or(words[key+"-one"], format)
	}
	return fmt.Sprintf(format, args...), nil
}

func (p *Page) label(e *trail.Event) string {
	words := e.Meaning.En
	if p.Language == "zh" {
		words = e.Meaning.Zh
	}
	if words == "" {
		return trail.Printable(e.Action)
	}
	initial, size := utf8.DecodeRuneInString(words)
	return string(unicode.ToUpper(initial)) + words[size:]
}

// shown tells the template which events have a row that a link can lead to.
func (p *Page) shown() func(*trail.Event) bool {
	rows := map[int]bool{}
	for _, t := range p.Tasks.items {
		for _, e := range t.Rows {
			rows[e.Number] = true
		}
	}
	return func(e *trail.Event) bool { return rows[e.Number] }
}

// tone is the class that colours an event.
func tone(e *trail.Event) string {
	switch kind := e.Meaning.Kind; {
	case e.Outcome == "observed":
		return "watched"
	case kind == "request":
		return "asked"
	case e.Outcome == "send_back":
		return "warned"
	case e.CostARoundTrip(), kind == "refusal", kind == "rejection", kind == "penalty":
		return "stopped"
	case kind == "grant", kind == "execution", kind == "lifting":
		return "cleared"
	case kind == "warning":
		return "warned"
	case kind == "delegation":
		return "delegated"
	case kind == "routine", kind == "task", kind == "score":
		return "routine"
	}
	return "plain"
}

// momentLayout leaves out the day where the whole page is about one.
func (p *Page) momentLayout() string {
	if when(time.DateOnly, p.From) == when(time.DateOnly, p.To) {
		return time.TimeOnly
	}
	return "01-02 15:04"
}

func when(layout string, at time.Time) string {
	if at.IsZero() {
		return "–"
	}
	return at.Local().Format(layout)
}

// percent takes counts or the numbers of a record, and stays within 0 to 100.
func percent(part, whole any) int {
	number := func(value any) float64 {
		if count, ok := value.(int); ok {
			return float64(count)
		}
		return value.(float64)
	}
	if number(whole) <= 0 {
		return 0
	}
	return int(min(100, max(0, 100*number(part)/number(whole))))
}
