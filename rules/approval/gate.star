"""What approval adds to the gate: push_branches, standing permissions, and the measure of a push."""

_consent_for = lazy("//approval/consent.star", "consent_for")
_kinds_of = lazy("//approval/kinds.star", "kinds_of")
_permission_for = lazy("//approval/standing.star", "permission_for")
_plain_updates = lazy("//approval/push/refs.star", "plain_updates")
_plans_of = lazy("//approval/push/refs.star", "plans_of")
_push_loss = lazy("//approval/push/loss.star", "push_loss")

_PUSHES = ("git-push", "git-push-force", "git-push-force-refspec")

def _by_branch(ctx, call, risk):
    patterns = ctx.settings.push_branches
    branches = [update.ref.removeprefix("refs/heads/") for _, update in _plain_updates(call, risk)] if patterns else []
    is_covered = branches and all([any([text.glob(pattern, name) for pattern in patterns]) for name in branches])
    return "push_branches" if is_covered else ""

def _by_permission(ctx, call, risk):
    return "" if ctx.scratch else _permission_for(ctx, call, risk)

def _by_consent(ctx, call, risk):
    is_on = ctx.settings.consent == "prompt" and not (ctx.settings.strict or ctx.scratch)
    return _consent_for(ctx, call, risk) if is_on else ""

def _loss(ctx, call, risk):
    return _push_loss(ctx, call, risk) if risk.signature in _PUSHES else ""

def _update_key(repository, update):
    deletes = not update.source
    return text.hash("push", repository, update.remote, update.ref, str(update.forces), str(deletes))

def _pushed_refs(_ctx, call, risk):
    """A no to `git push` on main is a no to `git push origin main`. Forcing and deleting are other questions."""
    plans = [plan for plan in _plans_of(call, risk) if plan] if risk.signature in _PUSHES else []
    return [
        _update_key(plan.setting.repository, update)
        for plan in plans
        for update in plan.updates[:100]
        if plan.setting.repository
    ]

extension("action", "push", _pushed_refs)
extension("excuse", "push-branches", _by_branch)
extension("excuse", "standing", _by_permission)
extension("excuse", "the-order", _by_consent)
extension("kind", "standing", lambda ctx, call, risk: _kinds_of(ctx, call, risk))
extension("loss", "push", _loss)
