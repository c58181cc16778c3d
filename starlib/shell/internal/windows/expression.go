package windows

import (
	"slices"
	"strconv"
	"strings"

	"github.com/focus-guard/focus-guard/starlib/shell/internal/flow"
)

// expression gives the value of a statement that names no command.
func expression(f flow.Frame, c *flow.Command, words []word) word {
	result := word{values: c.Argv, last: words[0].last}
	if len(words) > 2 && len(words[1].values) == 1 && words[1].values[0] == "+" {
		var sum strings.Builder
		for _, w := range words {
			if w.value {
				sum.WriteString(strings.Join(w.values, " "))
			}
		}
		f.Spend(sum.Len())
		result.values = []string{sum.String()}
	} else if len(words) > 2 && len(words[0].values) == 1 && slices.Equal(words[1].values, []string{"-f"}) {
		result.values = []string{formatted(f, words[0].values[0], c.Argv[2:])}
	} else if len(words) > 1 && !words[1].value {
		result.values = []string{flow.Unknown}
	}
	if len(c.Redirects) > 0 {
		c.Argv, c.Output = nil, printed(result.values)
		f.Run(c)
	}
	return result
}

// formatted fills in the {0}, {1} and so on of a template.
func formatted(f flow.Frame, template string, arguments []string) string {
	var text strings.Builder
	for f.Spend(text.Len()) {
		before, inside, _ := strings.Cut(template, "{")
		place, after, closed := strings.Cut(inside, "}")
		if !closed {
			break
		}
		value := flow.Unknown
		if i, err := strconv.Atoi(place); err == nil && 0 <= i && i < len(arguments) {
			value = arguments[i]
		}
		text.WriteString(strings.TrimSuffix(before, "$") + value)
		template = after
	}
	return text.String() + template
}
