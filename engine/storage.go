package engine

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/focus-guard/focus-guard/engine/internal/script"
	"github.com/focus-guard/focus-guard/engine/internal/session"
	"github.com/focus-guard/focus-guard/engine/internal/storage"
	"github.com/focus-guard/focus-guard/internal/audit"
)

// Storage returns the folder that holds a workspace's .ai folder, having gathered
// the guard's files where they belong. It is the workspace itself, unless that is
// empty or the setting storage is "home".
func (e *Engine) Storage(workspace string) string { return e.settle(workspace).Files }

func (e *Engine) settle(workspace string) storage.Roots {
	roots, err := e.writablePlacesOf(workspace).Settle(e.layoutOf(workspace), func() {})
	if err != nil && e.options.Warn != nil {
		e.options.Warn(prefix + notMoved + err.Error())
	}
	return roots
}

// AuditLog returns the path of a workspace's log, for reading. It takes no log
// out of a workspace in which the guard has not run since the setting changed.
func (e *Engine) AuditLog(workspace string) string {
	places := e.placesOf(workspace)
	if len(places.StandIns()) > 0 {
		return audit.Path(e.settle(workspace).Records)
	}
	if _, err := os.Lstat(audit.Path(workspace)); err == nil {
		return audit.Path(workspace)
	}
	return audit.Path(places.Roots(e.layoutOf(workspace)).Records)
}

// Witness returns the file under the guard's home that knows how a log should end, or "" for a copy of a log.
func (e *Engine) Witness(log string) string {
	log, _ = filepath.Abs(log)
	root := filepath.Dir(filepath.Dir(log))
	if real, err := filepath.EvalSymlinks(root); audit.Path(root) != log {
		return ""
	} else if err == nil && !storage.IsStandIn(e.options.Home, root) {
		return e.placesOf(real).Witness(real)
	}
	return e.placesOf("").Witness(root)
}

// Forget deletes the log and the files that the guard's home keeps for a workspace.
func (e *Engine) Forget(workspace string) { e.placesOf(workspace).Forget() }

// KeepsRecordsIn reports whether prompts and old contents are to lie in the workspace itself.
func (e *Engine) KeepsRecordsIn(workspace string) bool { return !e.layoutOf(workspace).Records }

// StoredWorkspaces returns the workspaces whose files are kept outside them.
func (e *Engine) StoredWorkspaces() (workspaces []string) {
	for _, home := range e.placesOf("").Homes {
		workspaces = append(workspaces, storage.Workspaces(home)...)
	}
	slices.Sort(workspaces)
	return slices.Compact(workspaces)
}

const notMoved = "The guard's files could not all be moved to where they now belong: "

func (e *Engine) placesOf(workspace string) storage.Places {
	places := storage.Places{Workspace: workspace}
	if e.options.Home != "" {
		isAtHome := func(dir string) bool { return dir == inside(e.options.Home, "state") }
		moved := slices.DeleteFunc(e.stateDirs(), isAtHome)
		places.Homes = append([]string{e.options.Home}, moved...)
	}
	return places
}

// writablePlacesOf serves a hook with a state folder of its own, which may be in a sandbox.
func (e *Engine) writablePlacesOf(workspace string) storage.Places {
	if e.options.StateDir == inside(e.options.Home, "state") {
		return e.placesOf(workspace)
	}
	return e.placesOf(workspace).Writable()
}

func (e *Engine) layoutOf(workspace string) storage.Layout {
	rules, giveBack := e.borrow(e.source(e.layers(workspace), false))
	defer giveBack()
	ctx := script.NewContext(script.Situation{Runtime: rules, Session: session.Scratch()})
	return e.placesOf(workspace).Layout(ctx.StorageSetting())
}

// storageRoots settles the files for one event. Most events never ask.
func (r *run) storageRoots() storage.Roots {
	switch {
	case r.replay != nil:
		return storage.Roots{Records: r.workspace, Files: r.workspace}
	case r.roots.Records != "":
	case r.dryRun:
		places := r.placesOf(r.workspace)
		r.roots = places.Roots(places.Layout(r.storageSetting))
	default:
		places := r.writablePlacesOf(r.workspace)
		var err error
		r.roots, err = places.Settle(places.Layout(r.storageSetting), r.session.Lend)
		if err != nil && r.firstTime("not-moved"+r.workspace+r.event.Session) {
			r.notices = append(r.notices, notMoved+err.Error())
		}
	}
	return r.roots
}

// filesRoot spares a call the look for stray files, which the events around it make.
func (r *run) filesRoot() string {
	if r.event.Kind == PreTool && r.storageSetting == "auto" && storage.HasFiles(r.workspace) {
		return r.workspace
	}
	return r.storageRoots().Files
}

func (r *run) recordsRoot() string { return r.storageRoots().Records }

func (r *run) appendRecords(records []audit.Record) error {
	err := r.appendTo(r.workspace, r.recordsRoot(), records...)
	if errors.Is(err, fs.ErrNotExist) {
		r.roots = storage.Roots{} // another process has just moved the log
		err = r.appendTo(r.workspace, r.recordsRoot(), records...)
	}
	return err
}

func (e *Engine) appendTo(workspace, root string, records ...audit.Record) error {
	return audit.AppendWitnessed(root, e.placesOf(workspace).Witness(root), records...)
}

// appendUnaided serves an event whose rules cannot be asked.
func (e *Engine) appendUnaided(workspace string, record audit.Record) error {
	places := e.writablePlacesOf(workspace)
	roots, _ := places.Settle(places.Layout(""), func() {})
	return e.appendTo(workspace, roots.Records, record)
}
