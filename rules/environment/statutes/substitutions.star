"""Where the workspace prefers one program to another, as in grep → rg, the agent uses it."""

_refuse_replaced = lazy("//environment/substitutes.star", "refuse_replaced")

def _check(ctx, call):
    fingerprint = files.read(ctx.storage + "/.ai/env-fingerprint.json", 65536)
    return _refuse_replaced(call, fingerprint) if fingerprint and '"map": {}' not in fingerprint else None

statute("substitutions", needs_session = True, check = {"pre_tool:shell": _check})
