package script

import (
	"fmt"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/engine/internal/session"
	"github.com/focus-guard/focus-guard/starlib"
)

// The limits where a declaration gives none.
const (
	storeEntries = 2000
	journalBytes = 65536
)

// collection is the declaration of a store or a journal: state that grows, and
// so is bounded and never decoded whole.
type collection struct {
	stateName
	limit int
	// hashed is set for a journal that keeps none of its text.
	hashed bool
}

func (r *Runtime) declareCollection(
	thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (_ starlark.Value, err error) {
	c := &collection{limit: storeEntries}
	if b.Name() == "journal" {
		c.limit = journalBytes
	}
	name, scope := "", "session"
	parameters := []any{"name", &name, "limit?", &c.limit, "scope?", &scope}
	if b.Name() == "journal" {
		parameters = append(parameters, "hashed?", &c.hashed)
	}
	if err := starlark.UnpackArgs(b.Name(), args, kwargs, parameters...); err != nil {
		return nil, err
	}
	if c.limit < 1 {
		return nil, fmt.Errorf("%s: limit must be at least 1", b.Name())
	}
	c.stateName, err = r.newStateName(thread, b, name, scope)
	return c, err
}

func (c *collection) CallInternal(
	_ *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	ctx, key, err := c.locate(args, kwargs)
	if err != nil {
		return nil, err
	}
	if c.hashed {
		return &openJournal{c.stateName, ctx, ctx.Session.HashedJournal(key, c.limit)}, nil
	}
	if c.kind == "journal" {
		return &openJournal{c.stateName, ctx, ctx.Session.Journal(key, c.limit)}, nil
	}
	return &openStore{c.stateName, ctx, ctx.Session.Store(key, c.limit)}, nil
}

// changer is a method that only a handler which may change state can call.
func (c *Context) changer(name string, change func(starlib.Unpack) error) *starlark.Builtin {
	return Method(name, func(unpack starlib.Unpack) (starlark.Value, error) {
		if err := c.mustChange(); err != nil {
			return nil, err
		}
		return starlark.None, change(unpack)
	})
}

// withText is a changer that takes one string.
func (c *Context) withText(name string, change func(string)) *starlark.Builtin {
	return c.changer(name, func(unpack starlib.Unpack) error {
		var text string
		err := unpack("text", &text)
		if err == nil {
			change(text)
		}
		return err
	})
}

func (c *Context) clearer(clear func()) *starlark.Builtin {
	return c.changer("clear", func(unpack starlib.Unpack) error {
		clear()
		return unpack()
	})
}

type openStore struct {
	stateName
	ctx   *Context
	store session.Store
}

func (s *openStore) AttrNames() []string { return []string{"clear", "delete", "get", "items", "put"} }

func (s *openStore) Attr(name string) (starlark.Value, error) {
	if err := s.ctx.mustNotBeConfinedFrom(s.stateName); err != nil && name != "get" && name != "items" {
		return nil, err
	}
	switch name {
	case "get":
		return getter(s.get), nil
	case "items":
		return Method(name, s.items), nil
	case "put":
		return s.ctx.changer(name, s.put), nil
	case "delete":
		return s.ctx.withText(name, func(key string) { s.store.Put(key, "") }), nil
	case "clear":
		return s.ctx.clearer(s.store.Clear), nil
	}
	return nil, nil
}

func (s *openStore) get(key string) (starlark.Value, error) {
	if stored := s.store.Get(key); stored != "" {
		return decode(stored)
	}
	return nil, nil
}

func (s *openStore) put(unpack starlib.Unpack) error {
	var key string
	var value starlark.Value
	if err := unpack("key", &key, "value", &value); err != nil {
		return err
	}
	encoded, err := encode(value)
	if err == nil {
		s.store.Put(key, encoded)
	}
	return err
}

func (s *openStore) items(unpack starlib.Unpack) (starlark.Value, error) {
	var items []starlark.Value
	for _, entry := range s.store.Entries() {
		value, err := decode(entry.Value)
		if err != nil {
			return nil, err
		}
		items = append(items, starlark.Tuple{starlark.String(entry.Key), value})
	}
	return starlark.NewList(items), unpack()
}

type openJournal struct {
	stateName
	ctx     *Context
	journal session.Journal
}

func (j *openJournal) AttrNames() []string {
	return []string{"append", "clear", "contains", "overflowed"}
}

func (j *openJournal) Attr(name string) (starlark.Value, error) {
	if err := j.ctx.mustNotBeConfinedFrom(j.stateName); err != nil && name != "contains" && name != "overflowed" {
		return nil, err
	}
	switch name {
	case "append":
		return j.ctx.withText(name, j.journal.Append), nil
	case "clear":
		return j.ctx.clearer(j.journal.Clear), nil
	case "overflowed":
		return Method(name, func(unpack starlib.Unpack) (starlark.Value, error) {
			return starlark.Bool(j.journal.Overflowed()), unpack()
		}), nil
	case "contains":
		return Method(name, func(unpack starlib.Unpack) (starlark.Value, error) {
			var text string
			err := unpack("text", &text)
			return starlark.Bool(j.journal.Contains(text)), err
		}), nil
	}
	return nil, nil
}
