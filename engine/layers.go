package engine

import (
	"errors"
	"slices"

	"github.com/focus-guard/focus-guard/engine/internal/layer"
	"github.com/focus-guard/focus-guard/engine/internal/pack"
	"github.com/focus-guard/focus-guard/engine/internal/script"
	"github.com/focus-guard/focus-guard/internal/regularfile"
)

// layers returns the layers in force in a workspace, lowest first.
func (e *Engine) layers(workspace string) []layer.Layer {
	trusted := func() layer.Layer { return e.memo.Trusted(e.options.Home, workspace) }
	o := e.options
	places := layer.Places{
		NoBuiltin: o.NoBuiltin, Home: o.Home, Rules: o.Rules, Organisation: o.Organisation, Memo: e.memo,
	}
	return layer.Stack(places, trusted)
}

// untrusted returns a workspace's own layer if it differs from the trusted one
// among layers. A layer that was deleted differs too: the trusted one stands.
func (e *Engine) untrusted(workspace string, layers []layer.Layer) (own layer.Layer, differs bool) {
	own = e.memo.ReadWorkspace(workspace)
	if at := slices.IndexFunc(layers, func(l layer.Layer) bool { return l.Name == own.Name }); at >= 0 {
		onlyInherits := layers[at].Inherited && own.Empty()
		return own, !onlyInherits && own.Digest() != layers[at].Digest()
	}
	home := e.options.Home
	return own, !own.Empty() && home != "" && !regularfile.Same(layer.WorkspaceDir(workspace), home)
}

// source describes the pack of layers. A dry run reads the cache but leaves it as it is.
func (e *Engine) source(layers []layer.Layer, dryRun bool) pack.Source {
	if e.options.BuiltinCache != "" && len(layers) == 1 && layers[0].IsBuiltin() {
		return pack.Source{Layers: layers, Language: script.Language{}, CacheDir: e.options.BuiltinCache}
	}
	cache := inside(e.options.Home, "cache")
	return pack.Source{Layers: layers, Language: script.Language{}, CacheDir: cache, ReadOnly: dryRun}
}

// borrow returns a pack's rules for one event's use.
func (e *Engine) borrow(source pack.Source) (runtime *script.Runtime, giveBack func()) {
	key, endTurn := source.Key(), e.turns.take()
	if runtime = e.idle.take(key); runtime == nil {
		runtime = script.New(pack.Open(source))
	}
	return runtime, func() {
		e.idle.put(key, runtime)
		endTurn()
	}
}

// Load returns what is wrong with the layers in force in the workspace of cwd,
// if a file of any does not load. Handle goes on without such a file.
func (e *Engine) Load(cwd string) (err error) {
	runtime, giveBack := e.borrow(e.source(e.layers(Workspace(cwd)), true))
	defer giveBack()
	for _, rejection := range runtime.Pack.Rejections() {
		for _, problem := range rejection.Problems {
			err = errors.Join(err, problem)
		}
	}
	return err
}
