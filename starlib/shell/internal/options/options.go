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
	// Valued flags take a value. "--*" stands for each long flag not in Plain.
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

	style    Style
	grammars []*Grammar // innermost first
}

// Parse reads words, which do not include the program's name.
func Parse(words []string, grammar *Grammar) *Parsed {
	p := &Parsed{Dash: -1, style: grammar.Style, grammars: []*Grammar{grammar}}
	for len(words) > 0 {
		word, g := words[0], p.grammars[0]
		if words = words[1:]; word == "--" && g.Sub != nil && len(p.Operands) == 0 {
			continue
		} else if word == "--" {
			p.Dash = len(p.Operands)
			break
		}
		if !p.isFlag(word) {
			if p.operand(word); g == p.grammars[0] && g.Ordered && len(p.Operands) > p.Subcommands+g.Own {
				break
			}
			continue
		}
		if p.flag(word) && len(words) > 0 {
			p.Flags[len(p.Flags)-1].Value, words = words[0], words[1:]
		}
		if g.Final != "" && len(p.Flags) > 0 && p.listed(g.Final, p.Flags[len(p.Flags)-1]) {
			break
		}
	}
	p.Operands = append(p.Operands, words...)
	return p
}

// Named returns a call's arguments as if its keywords were long flags.
func Named(operands []string, keywords map[string]string) *Parsed {
	p := &Parsed{Dash: -1, Operands: operands}
	for name, value := range keywords {
		p.Flags = append(p.Flags, Flag{Name: "--" + name, Value: value, exact: true})
	}
	slices.SortFunc(p.Flags, func(a, b Flag) int { return strings.Compare(a.Name, b.Name) })
	return p
}

func (p *Parsed) operand(word string) {
	if g := p.grammars[0]; g.Sub != nil && len(p.Operands) == p.Subcommands {
		if sub, name := g.Sub(word); sub != nil {
			p.grammars = slices.Insert(p.grammars, 0, sub)
			p.Subcommands++
			word = name
		}
	}
	p.Operands = append(p.Operands, word)
}

func (p *Parsed) isFlag(word string) bool {
	if len(word) < 2 {
		return false
	}
	if p.style != Slash || word[0] != '/' {
		return word[0] == '-' || word[0] == '+' && p.grammars[0].Plus
	}
	// /s/q is two switches, but /srv/data is a path.
	name, _, _ := strings.Cut(strings.TrimLeft(word, "/"), ":")
	parts := strings.Split(name, "/")
	return name != "" && (len(parts) == 1 || !slices.ContainsFunc(parts, func(part string) bool { return len(part) != 1 }))
}

// flag records the flags in word and reports whether the next word is a value.
func (p *Parsed) flag(word string) bool {
	switch {
	case p.style == Slash && word[0] == '/':
		names, value, attached := strings.Cut(strings.TrimLeft(word, "/"), ":")
		wants := false
		for name := range strings.SplitSeq(names, "/") {
			wants = p.add("/"+name, value)
		}
		return wants && !attached
	case p.style == PowerShell:
		name, value, attached := strings.Cut(word, ":")
		return p.add(name, value) && !attached
	case p.style != Getopt || word[1] == '-':
		name, value, attached := strings.Cut(word, "=")
		return p.add(name, value) && !attached
	}
	for i := 1; i < len(word); i++ {
		valued := p.add(word[:1]+word[i:i+1], "")
		if last := &p.Flags[len(p.Flags)-1]; valued || p.listed(p.grammars[0].Attached, *last) {
			last.Value = strings.TrimPrefix(word[i+1:], "=")
			return valued && i+1 == len(word)
		}
	}
	return false
}

// add records a flag and reports whether it takes a value.
func (p *Parsed) add(name, value string) (valued bool) {
	flag := Flag{Name: name, Value: value, exact: true}
	declared := slices.IndexFunc(p.grammars, func(g *Grammar) bool { return p.listed(g.Plain, flag) || p.listed(g.Valued, flag) })
	if declared >= 0 {
		valued = !p.listed(p.grammars[declared].Plain, flag)
	} else {
		long := strings.HasPrefix(name, "--")
		flag.exact = p.style != PowerShell && !(long && p.grammars[len(p.grammars)-1].Abbreviates)
		valued = slices.ContainsFunc(p.grammars, func(g *Grammar) bool {
			return !p.listed(g.Plain, flag) && (p.listed(g.Valued, flag) || long && strings.Contains(g.Valued, "--*") && !strings.HasPrefix(name, "--no-"))
		})
	}
	p.Flags = append(p.Flags, flag)
	return valued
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
