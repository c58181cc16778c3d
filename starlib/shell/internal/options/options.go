// Package options splits a command's words into flags and operands, by a
// grammar that the caller describes.
package options

import (
	"slices"
	"strings"
)

// Style is a family of flag spellings.
type Style string

// The styles. The zero value is that of getopt_long.
const (
	// Getopt bundles short flags (-rf) and has long ones (--force=yes).
	Getopt Style = ""
	// Words has whole words after one dash or two (-auto-approve).
	Words Style = "words"
	// PowerShell ignores case, and takes any prefix and -Name:value.
	PowerShell Style = "powershell"
	// Slash ignores case, and has switches that may run together (/s/q, /x:1).
	Slash Style = "slash"
)

// Grammar describes a program or one of its subcommands. Lists of flags are
// separated by blanks.
type Grammar struct {
	Style Style
	// Valued flags take a value. "--*" presumes that of each unlisted long flag.
	Valued string
	// Attached short flags take a value only in the same word (-i.bak).
	Attached string
	// Plain flags take none, and are never read as abbreviations.
	Plain string
	// Final flags end the options, as the -c of an interpreter does.
	Final       string
	Abbreviates bool
	// Plus lets a flag begin with +, as in sh +x.
	Plus bool
	// Ordered means that options end at the operand after the first Own ones.
	Ordered bool
	Own     int
	// Sub returns the grammar of a subcommand and its usual name, or nil.
	Sub func(word string) (*Grammar, string)
	// Source is for the caller's use.
	Source any
}

// Flag is one flag as given.
type Flag struct {
	Name, Value string
	// exact is set when Name cannot be an abbreviation.
	exact bool
}

// Parsed is a command line taken apart.
type Parsed struct {
	Flags []Flag
	// Operands begins with the Subcommands that the grammar knew.
	Operands    []string
	Subcommands int
	// Dash is the number of operands before "--", or -1.
	Dash int
	// Doubts counts the unlisted flags that may or may not take the next word
	// as their value, among those that stand early enough to hide something.
	Doubts int

	style    Style
	grammars []*Grammar // innermost first
	guess    guess
}

// arity says whether a flag takes the next word as its value.
type arity int

const (
	plain arity = iota
	valued
	presumedPlain
	presumedValued
)

// Parse reads words, which do not include the program's name, in the way that
// the grammar presumes. Readings gives the other ways.
func Parse(words []string, grammar *Grammar) *Parsed {
	return parse(words, grammar, presume)
}

func parse(words []string, grammar *Grammar, guess guess) *Parsed {
	p := &Parsed{Dash: -1, style: grammar.Style, grammars: []*Grammar{grammar}, guess: guess}
	for ended := false; len(words) > 0 && !ended; {
		word := words[0]
		words = words[1:]
		switch {
		case word == "--":
			ended = p.dashes()
		case !p.isFlag(word):
			ended = p.operand(word)
		default:
			if arity := p.flag(word); len(words) > 0 && p.takes(arity, words[0]) {
				p.last().Value, words = words[0], words[1:]
			}
			ended = p.listed(p.Grammar().Final, *p.last())
		}
	}
	p.Operands = append(p.Operands, words...)
	return p
}

// Grammar returns the grammar of the innermost subcommand.
func (p *Parsed) Grammar() *Grammar { return p.grammars[0] }

func (p *Parsed) last() *Flag { return &p.Flags[len(p.Flags)-1] }

// dashes records a "--" and reports whether it ends the options.
func (p *Parsed) dashes() bool {
	if beforeSubcommand := p.Grammar().Sub != nil && len(p.Operands) == 0; beforeSubcommand {
		return false
	}
	p.Dash = len(p.Operands)
	return true
}

// takes reports whether the latest flag takes next as its value.
func (p *Parsed) takes(a arity, next string) bool {
	switch {
	case a == plain || a == valued:
		return a == valued
	case p.isFlag(next):
		return false
	case len(p.Operands) >= horizon:
		return a == presumedValued
	}
	p.Doubts++
	return p.guess(p.Doubts-1, a == presumedValued)
}

// Named returns a call's arguments as if its keywords were long flags.
func Named(operands []string, keywords map[string]string, grammar *Grammar) *Parsed {
	p := &Parsed{Dash: -1, Operands: operands, grammars: []*Grammar{grammar}}
	for name, value := range keywords {
		p.Flags = append(p.Flags, Flag{Name: "--" + name, Value: value, exact: true})
	}
	slices.SortFunc(p.Flags, func(a, b Flag) int { return strings.Compare(a.Name, b.Name) })
	return p
}

// operand records an operand and reports whether it ends the options.
func (p *Parsed) operand(word string) bool {
	g := p.Grammar()
	if g.Sub != nil && len(p.Operands) == p.Subcommands {
		if sub, name := g.Sub(word); sub != nil {
			p.grammars = slices.Insert(p.grammars, 0, sub)
			p.Subcommands++
			p.Operands = append(p.Operands, name)
			return false
		}
	}
	p.Operands = append(p.Operands, word)
	return g.Ordered && len(p.Operands) > p.Subcommands+g.Own
}

func (p *Parsed) isFlag(word string) bool {
	if len(word) < 2 {
		return false
	}
	if p.style != Slash || word[0] != '/' {
		return word[0] == '-' || word[0] == '+' && p.Grammar().Plus
	}
	// /s/q is two switches, but /srv/data is a path.
	name, _, _ := strings.Cut(strings.TrimLeft(word, "/"), ":")
	parts := strings.Split(name, "/")
	allLetters := !slices.ContainsFunc(parts, func(part string) bool { return len(part) != 1 })
	return name != "" && (len(parts) == 1 || allLetters)
}

// flag records the flags in word and returns the arity of the last.
func (p *Parsed) flag(word string) arity {
	var a arity
	var name, value string
	var attached bool
	switch {
	case p.style == Slash && word[0] == '/':
		name, value, attached = strings.Cut(strings.TrimLeft(word, "/"), ":")
		for letter := range strings.SplitSeq(name, "/") {
			a = p.add("/"+letter, value)
		}
	case p.style == PowerShell:
		name, value, attached = strings.Cut(word, ":")
		a = p.add(name, value)
	case p.style != Getopt || word[1] == '-':
		name, value, attached = strings.Cut(word, "=")
		a = p.add(name, value)
	default:
		return p.bundle(word)
	}
	if attached {
		return plain
	}
	return a
}

// bundle records short flags that share a dash.
func (p *Parsed) bundle(word string) (a arity) {
	for i := 1; i < len(word); i++ {
		a = p.add(word[:1]+word[i:i+1], "")
		if a != valued && !p.listed(p.Grammar().Attached, *p.last()) {
			continue
		}
		rest := word[i+1:]
		p.last().Value = strings.TrimPrefix(rest, "=")
		if a == valued && rest == "" {
			return valued
		}
		return plain
	}
	return a
}

// add records a flag and returns its arity.
func (p *Parsed) add(name, value string) arity {
	flag := Flag{Name: name, Value: value, exact: true}
	long := strings.HasPrefix(name, "--")
	a, declared := p.declared(flag)
	if !declared && (p.style == PowerShell || long && p.grammars[len(p.grammars)-1].Abbreviates) {
		flag.exact = false
		a, declared = p.declared(flag)
	}
	p.Flags = append(p.Flags, flag)
	switch {
	case declared:
		return a
	case name[0] == '+':
		return plain
	case strings.HasPrefix(name, "--no-"):
		return presumedPlain // but `--no-group dev` has a value
	case long && slices.ContainsFunc(p.grammars, presumesValues):
		return presumedValued
	}
	return presumedPlain
}

func presumesValues(g *Grammar) bool { return strings.Contains(g.Valued, "--*") }

// declared returns the arity that the innermost grammar to list flag gives it.
func (p *Parsed) declared(flag Flag) (a arity, found bool) {
	for _, g := range p.grammars {
		if p.listed(g.Plain, flag) {
			return plain, true
		}
		if p.listed(g.Valued, flag) {
			return valued, true
		}
	}
	return plain, false
}

// listed reports whether flag spells one of names.
func (p *Parsed) listed(names string, flag Flag) bool {
	for name := range strings.FieldsSeq(names) {
		given := flag.Name
		if p.style == Words {
			name, given = strings.TrimLeft(name, "-"), strings.TrimLeft(given, "-")
		}
		if !flag.exact && len(given) < len(name) {
			name = name[:len(given)]
		}
		if name == given || (p.style == PowerShell || p.style == Slash) && strings.EqualFold(name, given) {
			return true
		}
	}
	return false
}

// Has reports whether one of names is in force: given, not given as false, and
// not undone by a later --no- form.
func (p *Parsed) Has(names string) bool {
	on := false
	for _, flag := range p.Flags {
		if p.listed(names, flag) {
			on = !switchedOff(flag.Value)
		} else if name, negated := strings.CutPrefix(flag.Name, "--no-"); negated && on {
			on = !p.listed(names, Flag{Name: "--" + name, exact: flag.exact})
		}
	}
	return on
}

func switchedOff(value string) bool {
	return strings.EqualFold(value, "false") || strings.EqualFold(value, "none")
}

// Values returns the values given to any of names, in order.
func (p *Parsed) Values(names string) (values []string) {
	for _, flag := range p.Flags {
		if p.listed(names, flag) {
			values = append(values, flag.Value)
		}
	}
	return values
}
