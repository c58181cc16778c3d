"""The agent needs a yes to change the guard, and can never act as its user.

This stops a careless agent, not a determined one.
"""

_protection_findings = lazy("//protection/protection.star", "protection_findings")

def _may_matter(ctx, commands):
    """Spares most calls the loading of the rest. A command matters only if it names one of these programs."""
    if any([command.inner for command in commands]):
        return True
    protection = ctx.settings.protection
    words = " ".join([" ".join(command.argv) for command in commands]).lower()
    programs = list(protection.programs) + list(protection.plugin_managers) + protection.resuming_words.keys()
    return any([name in words for name in programs])

def _check(ctx, call):
    if call.writes or call.guard_tool or _may_matter(ctx, call.commands):
        return _protection_findings(ctx, call)
    return None

statute("self-protection", gate = True, check = {"pre_tool:shell|writes|guard_tool unless glances": _check})
