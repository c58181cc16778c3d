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
		"walk": walk, "runs": runs, "options": parseOptions, "readings": readings, "plan": plan, "manifest": manifest,
		"program": program, "known": known, "like": like,
		"join": join, "quote": quote, "split": split, "decode": decode,
	})
}

func program(
	_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	var word string
	err := starlark.UnpackPositionalArgs(b.Name(), args, kwargs, 1, &word)
	return starlark.String(programName(word)), err
}

func known(
	_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	var word string
	err := starlark.UnpackPositionalArgs(b.Name(), args, kwargs, 1, &word)
	return starlark.Bool(flow.Known(word)), err
}

func like(
	_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	var patterns, words starlib.Strings
	err := starlark.UnpackPositionalArgs(b.Name(), args, kwargs, 2, &patterns, &words)
	return starlark.Bool(slices.ContainsFunc(words, func(word string) bool {
		return slices.ContainsFunc(patterns, func(pattern string) bool { return options.Like(pattern, word) })
	})), err
}

func join(
	_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	var dir, path string
	err := starlark.UnpackPositionalArgs(b.Name(), args, kwargs, 2, &dir, &path)
	return starlark.String(flow.Join(dir, path)), err
}

func quote(
	_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	var words starlib.Strings
	err := starlark.UnpackPositionalArgs(b.Name(), args, kwargs, 1, &words)
	return starlark.String(quoteWords(words)), err
}

func quoteWords(words []string) string {
	quoted := slices.Clone(words)
	for i, word := range quoted {
		if word == "" || strings.ContainsAny(word, " \t\r\n'\"\\$`;&|<>()#") {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

func split(
	_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	var text string
	err := starlark.UnpackPositionalArgs(b.Name(), args, kwargs, 1, &text)
	return starlib.List(posix.Words(text)), err
}

func decode(
	_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	var text, encoding string
	if err := starlark.UnpackPositionalArgs(b.Name(), args, kwargs, 2, &text, &encoding); err != nil {
		return nil, err
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "=\n "))
	if err == nil && encoding == "utf-16" {
		data, err = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Bytes(data)
	}
	if err != nil {
		return starlark.None, nil
	}
	return starlark.String(data), nil
}
