package engine

import (
	"github.com/focus-guard/focus-guard/engine/internal/script"
	"github.com/focus-guard/focus-guard/internal/audit"
)

// pruneLog applies the setting audit.keep_archives to the log that was just written.
func (r *run) pruneLog(ctx *script.Context) {
	if err := audit.Prune(r.recordsRoot(), ctx.NumberSetting("audit", "keep_archives")); err != nil {
		r.notices = append(r.notices, "Old archives cannot be deleted: "+err.Error())
	}
}
