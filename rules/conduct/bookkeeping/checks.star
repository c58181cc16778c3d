"""Bookkeeping: which tests, builds and linters ran, how they ended, and what changed since."""

_observe = lazy("//conduct/checks/observe.star", "observe")

def _finished(ctx, call):
    if ctx.settings.checks.record and not call.delegated:  # Nothing of a Codex run is stored.
        _observe(ctx, call)

statute("checks", core = True, update = {"post_tool:runs|mutates|delegates": _finished})
