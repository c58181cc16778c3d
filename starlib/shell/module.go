// Package shell is the Starlark module "shell": it works out which simple
// commands a text would really run. It knows the grammar of POSIX shells,
// PowerShell, cmd and SQL, and nothing about any program: rules supply that.
//
//	shell.walk(text, language, cwd, rules, script=None) -> [command]
//
// returns the commands in the order they would run. rules is a struct of
// functions: enter(command) returns None or a list of steps that the command
// takes; leave(command) follows them, for a command that has redirections;
// language(name) describes a language other than posix, powershell and cmd;
// wanted(language, name) says whether a call or statement is worth reporting.
//
//	shell.runs(what, language="", cwd=None, remote=False, same_shell=False,
//	           script=None, args=None, env=None, input=...) -> step
//
// is the step of running what: a list of words, or text in a language.
//
//	shell.options(command, grammar=None, subcommand=None) -> options
//
// takes a command's words apart. subcommand(parent_id, word) returns the
// grammar of a subcommand, or None. If options.doubtful, a flag that the grammar
// does not list may take the next word as its value, and
//
//	shell.readings(command, grammar=None, subcommand=None) -> [options]
//
// returns the ways to read the words, the presumed one first.
//
//	shell.plan(syntax, text, words, variables, include) -> struct(steps, cut)
//
// gives the (task, shell text) pairs that "make" or "just" would run from text
// for the goals in words. include(name) returns the text of another file, or
// None. cut is set if a limit ended the reading early.
//
//	shell.manifest(text)       a package.json as struct(name, scripts, workspaces), or None
//	shell.program(word)        the program that word names: its base name in lower case, without .exe
//	shell.known(word)          whether no part of word is left to run time
//	shell.like(patterns, word) whether word matches a glob, ignoring case
//	shell.join(dir, path)      path resolved by its spelling alone
//	shell.quote(words)         the words as POSIX shell text
//	shell.split(text)          text split at blanks, honouring quotes
//	shell.decode(text, as)     base64 text as "utf-8" or "utf-16", or None
//
// docs/reference/signatures.md lists the fields of commands, options, grammars and languages.
package shell

import (
	"encoding/base64"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
	"golang.org/x/text/encoding/unicode"

	"github.com/focus-guard/focus-guard/starlib"
	"github.com/focus-guard/focus-guard/starlib/shell/internal/flow"
	"github.com/focus-guard/focus-guard/starlib/shell/internal/options"
	"github.com/focus-guard/focus-guard/starlib/shell/internal/posix"
)

// Module returns the module.
func Module() *starlarkstruct.Module {
	return starlib.NewModule("shell", map[string]starlib.Func{
		"walk": walk, "runs": runs, "options": parseOptions, "readings": readings, "plan": plan,
		"manifest": starlib.Unary(manifest), "program": starlib.Unary(program), "known": starlib.Unary(known),
		"like": starlib.Binary(like), "join": starlib.Binary(join), "quote": starlib.Unary(quote),
		"split": starlib.Unary(split), "decode": starlib.Binary(decode),
	})
}

func program(word string) starlark.Value { return starlark.String(programName(word)) }

func known(word string) starlark.Value { return starlark.Bool(flow.Known(word)) }

func like(patterns, words starlib.Strings) starlark.Value {
	return starlark.Bool(slices.ContainsFunc(words, func(word string) bool {
		return slices.ContainsFunc(patterns, func(pattern string) bool { return options.Like(pattern, word) })
	}))
}

func join(dir, path string) starlark.Value { return starlark.String(flow.Join(dir, path)) }

func quote(words starlib.Strings) starlark.Value { return starlark.String(quoteWords(words)) }

func quoteWords(words []string) string {
	quoted := slices.Clone(words)
	for i, word := range quoted {
		if word == "" || strings.ContainsAny(word, " \t\r\n'\"\\$`;&|<>()#") {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

func split(text string) starlark.Value { return starlib.List(posix.Words(text)) }

func decode(text, encoding string) starlark.Value {
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "=\n "))
	if err == nil && encoding == "utf-16" {
		data, err = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Bytes(data)
	}
	if err != nil {
		return starlark.None
	}
	return starlark.String(data)
}
