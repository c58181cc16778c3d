package engine

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/focus-guard/focus-guard/engine/internal/script"
	"github.com/focus-guard/focus-guard/engine/internal/session"
	"github.com/focus-guard/focus-guard/engine/internal/storage"
	"github.com/focus-guard/focus-guard/internal/audit"
)

// Storage returns the folder that holds a workspace's .focus-guard/AUDIT.log and
// .ai, having gathered them there. It is the workspace itself, unless that is
// empty or the setting storage is "home".
func (e *Engine) Storage(workspace string) string {
	root, err := e.placesOf(workspace).Settle(e.storesAtHome(workspace), func() {})
	if err != nil && e.options.Warn != nil {
		e.options.Warn(prefix + notMoved + err.Error())
	}
	return root
}

// AuditLog returns the path of a workspace's log, for reading. It takes no log
// out of a workspace in which the guard has not run since the setting changed.
func (e *Engine) AuditLog(workspace string) string {
	places := e.placesOf(workspace)
	if len(places.StandIns()) > 0 {
		return audit.Path(e.Storage(workspace))
	}
	if _, err := os.Lstat(audit.Path(workspace)); err == nil {
		return audit.Path(workspace)
	}
	return audit.Path(places.Root(e.storesAtHome(workspace)))
}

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

func (e *Engine) storesAtHome(workspace string) bool {
	rules, giveBack := e.borrow(e.source(e.layers(workspace), false))
	defer giveBack()
	ctx, err := script.NewContext(script.Situation{Runtime: rules, Session: session.Scratch()})
	return e.placesOf(workspace).AtHome(storageSetting(ctx, err))
}

func storageSetting(ctx *script.Context, err error) string {
	if err != nil {
		return ""
	}
	return ctx.StorageSetting()
}

// storageRoot is Storage for one event, most of which never ask.
func (r *run) storageRoot() string {
	if r.root != "" || r.replay != nil {
		return cmp.Or(r.root, r.workspace)
	}
	places := r.placesOf(r.workspace)
	atHome := places.AtHome(r.storageSetting)
	if r.dryRun {
		r.root = places.Root(atHome)
		return r.root
	}
	var err error
	r.root, err = places.Settle(atHome, r.session.Lend)
	if err != nil && r.firstTime("not-moved"+r.workspace+r.event.Session) {
		r.notices = append(r.notices, notMoved+err.Error())
	}
	return r.root
}

func (r *run) appendRecords(records []audit.Record) error {
	err := audit.Append(r.storageRoot(), records...)
	if errors.Is(err, fs.ErrNotExist) {
		r.root = "" // another process has just moved the log
		err = audit.Append(r.storageRoot(), records...)
	}
	return err
}

// lastResortStorage serves an event whose rules cannot be asked.
func (e *Engine) lastResortStorage(workspace string) string {
	places := e.placesOf(workspace)
	if standIns := places.StandIns(); len(standIns) > 0 {
		return standIns[0]
	}
	root, _ := places.Settle(false, func() {})
	return root
}
