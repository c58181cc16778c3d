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
	if runtime.GOOS == "windows" {
		return "& " + PowerShellWords(argv)
	}
	return POSIXWords(argv)
}

// POSIXWords quotes each argument for a POSIX shell.
func POSIXWords(args []string) string {
	words := make([]string, len(args))
	for i, arg := range args {
		word, err := syntax.Quote(arg, syntax.LangPOSIX)
		if err != nil { // a character that does not print, such as a full-width space
			word = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
		words[i] = word
	}
	return strings.Join(words, " ")
}

// PowerShellWords quotes each argument for PowerShell, where a curly quote ends a string too.
func PowerShellWords(args []string) string {
	doubled := strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’", "‚", "‚‚", "‛", "‛‛")
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = "'" + doubled.Replace(arg) + "'"
	}
	return strings.Join(words, " ")
}

// Split undoes Join. It returns nil for anything but one simple command.
func Split(line string) []string {
	if rest, powerShell := strings.CutPrefix(line, "& "); powerShell {
		line = strings.NewReplacer("''", `'\''`, "‘‘", "‘", "’’", "’", "‚‚", "‚", "‛‛", "‛").Replace(rest)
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
