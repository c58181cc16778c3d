// Package re is the Starlark module re: regular expressions in RE2 syntax,
// which match in linear time and are compiled on first use.
//
//	re.test(pattern, text)       whether the pattern occurs
//	re.search(pattern, text)     None, or the first match
//	re.find_all(pattern, text)   a list of all matches
//	re.sub(pattern, repl, text)  text with each match replaced; ${1} is a group
//	re.split(pattern, text)      a list of the pieces between matches
//	re.escape(text)              a pattern that matches text literally
//	re.valid(pattern)            whether a pattern, such as a command's, compiles
//	re.any_shape(shapes, text)   whether a line fits any dict of hints, pattern
//	                             and unless, as redactions.toml describes them
//
// A match is a tuple of the whole match and each group, "" for one that took no
// part. \b never matches beside Chinese, \s misses U+3000, and there is no
// lookbehind; text.first_of finds words in either script.
package re

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"github.com/focus-guard/focus-guard/internal/memo"
	"github.com/focus-guard/focus-guard/starlib"
)

// Module returns the module re, which remembers the patterns it has compiled.
func Module() *starlarkstruct.Module {
	compiled := &patterns{bySource: memo.Map[string, *regexp.Regexp]{Limit: rememberedBytes}}
	return starlib.NewModule("re", map[string]starlib.Func{
		"test":      compiled.matcher(test),
		"search":    compiled.matcher(search),
		"find_all":  compiled.matcher(findAll),
		"split":     compiled.matcher(split),
		"sub":       compiled.sub,
		"escape":    starlib.Unary(escape),
		"any_shape": compiled.anyShape,
		"valid":     starlib.Unary(compiled.valid),
	})
}

// Rules also compile patterns that they build from commands, so the memory of them is bounded.
// Compiled, a pattern takes about a hundred times its source.
const (
	rememberedBytes = 32 << 10
	overheadBytes   = 16
)

type patterns struct {
	mutex    sync.Mutex
	bySource memo.Map[string, *regexp.Regexp]
}

func (p *patterns) compile(source string) (*regexp.Regexp, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if known, ok := p.bySource.Get(source); ok {
		return known, nil
	}
	source = strings.Clone(source) // it may be a slice of a huge command
	pattern, err := regexp.Compile(source)
	if err != nil {
		return nil, err
	}
	p.bySource.Put(source, pattern, overheadBytes+len(source))
	return pattern, nil
}

func (p *patterns) matcher(apply func(*regexp.Regexp, string) starlark.Value) starlib.Func {
	return func(
		_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
	) (starlark.Value, error) {
		var source, text string
		if err := starlark.UnpackPositionalArgs(b.Name(), args, kwargs, 2, &source, &text); err != nil {
			return nil, err
		}
		pattern, err := p.compile(source)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", b.Name(), err)
		}
		return apply(pattern, text), nil
	}
}

func test(pattern *regexp.Regexp, text string) starlark.Value {
	return starlark.Bool(pattern.MatchString(text))
}

func search(pattern *regexp.Regexp, text string) starlark.Value {
	if groups := pattern.FindStringSubmatch(text); groups != nil {
		return tuple(groups)
	}
	return starlark.None
}

func findAll(pattern *regexp.Regexp, text string) starlark.Value {
	var matches []starlark.Value
	for _, groups := range pattern.FindAllStringSubmatch(text, -1) {
		matches = append(matches, tuple(groups))
	}
	return starlark.NewList(matches)
}

func split(pattern *regexp.Regexp, text string) starlark.Value {
	return starlib.List(pattern.Split(text, -1))
}

func (p *patterns) sub(
	_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	var source, replacement, text string
	if err := starlark.UnpackPositionalArgs(b.Name(), args, kwargs, 3, &source, &replacement, &text); err != nil {
		return nil, err
	}
	pattern, err := p.compile(source)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", b.Name(), err)
	}
	return starlark.String(pattern.ReplaceAllString(text, replacement)), nil
}

func (p *patterns) valid(source string) starlark.Value {
	_, err := p.compile(source)
	return starlark.Bool(err == nil)
}

func escape(text string) starlark.Value { return starlark.String(regexp.QuoteMeta(text)) }

func tuple(groups []string) starlark.Tuple {
	values := make(starlark.Tuple, len(groups))
	for i, group := range groups {
		values[i] = starlark.String(group)
	}
	return values
}
