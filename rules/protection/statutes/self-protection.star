"""The agent needs a yes to change the guard, and can never act as its user.

This stops a careless agent, not a determined one.
"""

_protection_findings = lazy("//protection/protection.star", "protection_findings")

def _check(ctx, call):
    if call.writes or call.guard_tool or "fg" in call.command or "focus-guard" in call.command or any([c.inner for c in call.commands]):
        return _protection_findings(ctx, call)
    return None

statute("self-protection", after = ["high-risk"], gate = True, check = {"pre_tool:shell|writes|guard_tool": _check})
