"""Bookkeeping: a call that passed because it can be undone is stopped after all if the saving fails."""

_risks = lazy("//gate/risks.star", "risks")
_lost_paths = lazy("//undo/risks.star", "lost_paths")
_save_again = lazy("//undo/saving.star", "save_again")

def _commit(ctx, call, decision):
    covered = [f.get("signature") for f in decision.findings if f.get("basis") == "recoverable"]
    if not covered or decision.action == "deny" or decision.granted:
        return
    excused = [risk for risk in _risks(ctx, call) if risk.signature in covered]
    paths = [path for risk in excused for path in _lost_paths(ctx, call, risk) or []]
    problem = _save_again(ctx, call, paths)
    if problem:
        fail(ctx.say("not-saved", what = problem))

statute("covered", gate = True, core = True, commit = {"pre_tool:remarked": _commit})
