package script

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
)

// stateName is the name of a section, store or journal, and whether each agent
// of a session has its own.
type stateName struct {
	opaque
	kind, name string
	// stored is the name, unless a lower layer's state has it.
	stored   string
	perAgent bool
	// shared is set where an organisation lets any layer's statute change it.
	shared bool
}

func (r *Runtime) newStateName(thread *starlark.Thread, b *starlark.Builtin, name, scope string) (stateName, error) {
	if scope != "session" && scope != "agent" {
		return stateName{}, fmt.Errorf("%s: scope is %q, but must be session or agent", b.Name(), scope)
	}
	claimed, err := r.claim(thread, b, name)
	if r.declaring {
		r.declared.State = append(r.declared.State, claimed)
	}
	stored := name
	if slices.Contains(r.apart[claimed.Script], b.Name()+" "+name) {
		stored += "@" + strings.ReplaceAll(claimed.Script, "/", ":")
	}
	shared := r.locks.Shared(claimed.Script, name)
	return stateName{kind: b.Name(), name: name, stored: stored, perAgent: scope == "agent", shared: shared}, err
}

func (n stateName) Name() string   { return n.name }
func (n stateName) Type() string   { return n.kind }
func (n stateName) String() string { return fmt.Sprintf("%s(%q)", n.kind, n.name) }

// locate reads the arguments (ctx, agent = ctx.agent) and returns the key of
// the state that they mean.
func (n stateName) locate(args starlark.Tuple, kwargs []starlark.Tuple) (ctx *Context, key string, err error) {
	var agent starlark.Value
	if len(args) == 1 && len(kwargs) == 0 {
		ctx, _ = args[0].(*Context) // the common case, without reflection
	}
	if ctx == nil {
		if err := starlark.UnpackArgs(n.name, args, kwargs, "ctx", &ctx, "agent?", &agent); err != nil {
			return nil, "", err
		}
	}
	owner := ctx.Agent
	if named, ok := starlark.AsString(agent); ok {
		owner = named
	}
	if !n.perAgent || owner == "" {
		return ctx, n.stored, nil
	}
	return ctx, n.stored + "/" + owner, nil
}

// section is the declaration of a small record of state. Calling it with a
// ctx gives that session's record.
type section struct {
	stateName
	defaults *starlark.Dict
}

func (r *Runtime) declareSection(
	thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (_ starlark.Value, err error) {
	s := &section{}
	name, scope := "", "session"
	err = starlark.UnpackArgs(b.Name(), args, kwargs, "name", &name, "defaults", &s.defaults, "scope?", &scope)
	if err != nil {
		return nil, err
	}
	s.defaults.Freeze()
	s.stateName, err = r.newStateName(thread, b, name, scope)
	return s, err
}

func (s *section) CallInternal(
	_ *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	ctx, key, err := s.locate(args, kwargs)
	if err != nil {
		return nil, err
	}
	mayChange := ctx.job.MayChange && !ctx.isConfinedFrom(s.stateName)
	if open := ctx.records[key]; open != nil && !(open.frozen && mayChange) {
		if !mayChange {
			open.freeze()
		}
		return record{s, open}, nil
	}
	opened := &fieldValues{name: s.name, fields: starlark.NewDict(0), defaults: s.defaults}
	if stored := ctx.Session.Get(key); stored != "" {
		fields, err := decode(stored)
		if err != nil {
			return nil, err
		}
		opened.fields = fields.(*starlark.Dict)
	}
	if !mayChange {
		opened.freeze()
	}
	ctx.records[key] = opened
	return record{s, opened}, nil
}

func (s *section) AttrNames() []string { return []string{"reset"} }

func (s *section) Attr(name string) (starlark.Value, error) {
	if name != "reset" {
		return nil, nil
	}
	return starlark.NewBuiltin(name, s.reset), nil
}

func (s *section) reset(
	_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	ctx, key, err := s.locate(args, kwargs)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(ctx.mustChange(), ctx.mustNotBeConfinedFrom(s.stateName)); err != nil {
		return nil, err
	}
	ctx.Session.Put(key, "")
	if open := ctx.records[key]; open != nil && !open.frozen {
		open.fields = starlark.NewDict(0)
	} else {
		delete(ctx.records, key)
	}
	return starlark.None, nil
}

// record is a section of one session. A field that was never set has its
// default, and a stored field that the rules no longer declare is kept, so
// state outlives changes to the rules.
type record struct {
	section *section
	*fieldValues
}

// fieldValues is apart from its section, since a layer's copy of a file may declare that again.
type fieldValues struct {
	opaque
	name             string
	fields, defaults *starlark.Dict
	frozen           bool
	// touched is set once a field may have changed.
	touched bool
}

var _ starlark.HasSetField = record{}

func (r record) Type() string        { return r.section.name }
func (r record) String() string      { return r.section.name + r.fields.String() }
func (r record) AttrNames() []string { return keysOf(r.section.defaults) }

func (r *fieldValues) freeze() {
	r.frozen = true
	r.fields.Freeze()
}

// isUnchanged reports whether every field has its default, so that nothing need be stored.
func (r *fieldValues) isUnchanged() bool {
	for name, value := range r.fields.Entries() {
		fallback, declared, _ := r.defaults.Get(name)
		if !declared {
			return false
		}
		if same, _ := starlark.Equal(value, fallback); !same {
			return false
		}
	}
	return true
}

func (r record) Attr(name string) (value starlark.Value, err error) {
	fallback := lookup(r.section.defaults, name)
	if fallback == nil {
		return nil, nil
	}
	stored := lookup(r.fields, name)
	if value = stored; stored == nil {
		value = fallback
	}
	if kind := value.Type(); r.frozen || kind != "list" && kind != "dict" {
		return value, nil
	}
	r.touched = true
	if stored != nil {
		return stored, nil
	}
	if value, err = copyOf(fallback); err != nil {
		return nil, err
	}
	return value, r.fields.SetKey(starlark.String(name), value)
}

func (r record) SetField(name string, value starlark.Value) error {
	if lookup(r.section.defaults, name) == nil {
		return starlark.NoSuchAttrError(fmt.Sprintf("section %s has no .%s field", r.section.name, name))
	}
	if r.frozen {
		return errFrozen
	}
	r.touched = true
	return r.fields.SetKey(starlark.String(name), value)
}

func copyOf(value starlark.Value) (starlark.Value, error) {
	encoded, err := encode(value)
	if err != nil {
		return nil, err
	}
	return decode(encoded)
}

// flush hands the records that a handler touched to the session. They are
// decoded afresh for the next handler, which so sees just what was stored.
func (c *Context) flush() error {
	for key, open := range c.records {
		if !open.touched {
			continue
		}
		encoded, err := encode(open.fields)
		if err != nil {
			return fmt.Errorf("section %s: %w", open.name, err)
		}
		if open.isUnchanged() {
			encoded = ""
		}
		c.Session.Put(key, encoded)
		delete(c.records, key)
	}
	return nil
}

// HasChanged reports whether a section holds anything for this agent, without decoding it.
func (c *Context) HasChanged(section string) bool {
	return c.Session.Get(section) != "" || c.Agent != "" && c.Session.Get(section+"/"+c.Agent) != ""
}

// Shares reports whether a list that a section has stored for this agent holds one of the items.
func (c *Context) Shares(section, list string, items starlark.Value) bool {
	stored, _ := decode(cmp.Or(c.Session.Get(section+"/"+c.Agent), c.Session.Get(section)))
	fields, isRecord := stored.(*starlark.Dict)
	wanted, isList := items.(starlark.Iterable)
	if !isRecord || !isList {
		return false
	}
	if held, ok := lookup(fields, list).(*starlark.List); ok {
		for item := range starlark.Elements(wanted) {
			if found, _ := held.Has(item); found {
				return true
			}
		}
	}
	return false
}
