"""Which excuses count against a signature that the organisation's layer holds."""

# The setting behind each basis of an excuse.
_SETTING_OF = {
    "allow": "allow",
    "disposable": "disposable",
    "push_branches": "push_branches",
    "scope": "gate.scope",
    "recoverable": "gate.scope",
}

def may_excuse(ctx, excuse, basis):
    """Only the organisation's own: an excuse that it wrote, or one that rests on a setting which it locks."""
    return ctx.locked(_SETTING_OF[basis]) if basis in _SETTING_OF else ctx.locked("excuse." + excuse)
