package script

import (
	"fmt"

	"go.starlark.net/starlark"
)

// finding is what a handler hands to decide. Its kind is the builtin that made it.
type finding struct {
	opaque
	kind, key string
	params    *starlark.Dict
	origin    Origin
	at        starlark.CallFrame
}

// Origin is the statute whose handler is running, and its mode.
type Origin struct {
	Statute, Mode string
	Gate          bool
}

func newFinding(
	thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	ctx, ok := thread.Local(contextKey).(*Context)
	if !ok {
		return nil, fmt.Errorf("%s: only a handler may call this, not a file's top level", b.Name())
	}
	f := &finding{kind: b.Name(), params: dictOf(kwargs), origin: ctx.job.Origin, at: thread.CallFrame(1)}
	if err := starlark.UnpackPositionalArgs(b.Name(), args, nil, 1, &f.key); err != nil {
		return nil, err
	}
	// What would trip decide is caught here, where only its own statute fails.
	if _, exists := ctx.Runtime.Pack.Message(ctx.language(), f.key); !exists && f.kind != "log" {
		return nil, fmt.Errorf("%s: there is no message %q", b.Name(), f.key)
	}
	if err := f.resolveRank(ctx.Runtime); err != nil {
		return nil, err
	}
	if priority := lookup(f.params, "priority"); priority != nil && priority.Type() != "int" {
		return nil, fmt.Errorf("%s: priority is %s, but must be an int", b.Name(), priority.Type())
	}
	f.params.Freeze()
	return f, nil
}

// resolveRank gives a finding the priority of its rank. Any other value of rank only fills a placeholder.
func (f *finding) resolveRank(r *Runtime) error {
	rank, isText := starlark.AsString(lookup(f.params, "rank"))
	if !isText || lookup(f.params, "priority") != nil {
		return nil
	}
	readRow := func() []byte { return r.Pack.Row("rank", rank) }
	row, err := r.data(dataKey{query: "rank", a: rank}, readRow, starlark.None)
	if found, ok := row.(*starlark.Dict); ok {
		return f.params.SetKey(starlark.String("priority"), lookup(found, "priority"))
	}
	return err
}

func dictOf(kwargs []starlark.Tuple) *starlark.Dict {
	dict := starlark.NewDict(len(kwargs))
	for _, pair := range kwargs {
		dict.SetKey(pair[0], pair[1])
	}
	return dict
}

func (f *finding) Type() string   { return "finding" }
func (f *finding) String() string { return fmt.Sprintf("%s(%q)", f.kind, f.key) }

func (f *finding) AttrNames() []string {
	return []string{"gate", "get", "key", "kind", "mode", "params", "source", "statute"}
}

func (f *finding) Attr(name string) (starlark.Value, error) {
	switch name {
	case "kind":
		return starlark.String(f.kind), nil
	case "key":
		return starlark.String(f.key), nil
	case "params":
		return f.params, nil
	case "get":
		return f.params.Attr(name)
	case "statute":
		return starlark.String(f.origin.Statute), nil
	case "mode":
		return starlark.String(f.origin.Mode), nil
	case "gate":
		return starlark.Bool(f.origin.Gate), nil
	case "source":
		return starlark.String(position(f.at).String()), nil
	}
	return nil, nil
}

// Findings reads what an update or check handler returned.
func Findings(result starlark.Value) (findings []starlark.Value, err error) {
	list, ok := result.(starlark.Indexable)
	if !ok || result.Type() == "string" {
		list = starlark.Tuple{result}
	}
	for i := range list.Len() {
		switch element := list.Index(i).(type) {
		case *finding:
			findings = append(findings, element)
		case starlark.NoneType:
		default:
			return nil, fmt.Errorf("the handler returned %s, but must return None, a finding or a list of them",
				element.Type())
		}
	}
	return findings, nil
}

// Refuses reports whether a finding, if enforced, would stop a call.
func Refuses(value starlark.Value) bool {
	f := value.(*finding)
	return f.origin.Mode == "on" && f.kind != "note" && f.kind != "log" && f.kind != "trip"
}
