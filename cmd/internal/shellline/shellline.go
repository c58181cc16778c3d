// Package shellline writes and reads the command lines that hosts give to a shell.
package shellline

import (
	"os"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Join quotes argv for the shell that hosts use: PowerShell on Windows, else a POSIX one.
func Join(argv []string) string {
	words := make([]string, len(argv))
	for i, arg := range argv {
		if runtime.GOOS == "windows" {
			words[i] = "'" + strings.ReplaceAll(arg, "'", "''") + "'"
		} else if word, err := syntax.Quote(arg, syntax.LangPOSIX); err == nil {
			words[i] = word
		} else { // a character that does not print, such as a full-width space
			words[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
	}
	if runtime.GOOS == "windows" {
		return "& " + strings.Join(words, " ")
	}
	return strings.Join(words, " ")
}

// Split undoes Join. It returns nil for anything but one simple command.
func Split(line string) []string {
	if rest, powerShell := strings.CutPrefix(line, "& "); powerShell {
		line = strings.ReplaceAll(rest, "''", `'\''`)
	}
	var words []string
	for word, err := range syntax.NewParser().WordsSeq(strings.NewReader(line)) {
		if err != nil {
			return nil
		}
		value, ok := valueOf(word.Parts, false)
		if !ok {
			return nil
		}
		if first, bare := word.Parts[0].(*syntax.Lit); bare && strings.HasPrefix(first.Value, "~/") {
			home, _ := os.UserHomeDir()
			value = home + value[1:]
		}
		words = append(words, value)
	}
	return words
}

// valueOf resolves quotes and plain variables. The parser's own expand package
// would link os/user into every hook.
func valueOf(parts []syntax.WordPart, quoted bool) (value string, ok bool) {
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			value += unescape(part.Value, quoted)
		case *syntax.SglQuoted:
			value += part.Value
		case *syntax.DblQuoted:
			inner, ok := valueOf(part.Parts, true)
			if !ok {
				return "", false
			}
			value += inner
		case *syntax.ParamExp:
			if part.Param == nil || part.Exp != nil {
				return "", false
			}
			value += os.Getenv(part.Param.Value)
		default:
			return "", false
		}
	}
	return value, true
}

func unescape(text string, quoted bool) string {
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (!quoted || strings.IndexByte("$`\"\\", text[i+1]) >= 0) {
			i++
		}
		out.WriteByte(text[i])
	}
	return out.String()
}
