"""The settings that let a risk through the gate."""

def _covers(name, target):
    """A bare name stands for any folder of that name in the workspace, and all inside it."""
    name, inside = name.removeprefix("./").rstrip("/"), files.relative(target)
    if name.startswith(("/", "~")):
        glob, path = files.resolve(name), target
    elif inside != target:
        glob, path = name if "/" in name else "**/" + name, inside
    else:
        return False
    return files.match([glob, glob + "/**"], path)

def _is_disposable(ctx, target):
    return "$" not in target and any([_covers(name, target) for name in ctx.settings.disposable])

def _by_settings(ctx, _call, risk):
    if any([allowed == risk.signature or text.glob(allowed, risk.text) for allowed in ctx.settings.allow]):
        return "allow"
    if risk.category == "delete" and risk.targets and all([_is_disposable(ctx, target) for target in risk.targets]):
        return "disposable"
    return "scope" if ctx.settings.gate.scope == "irreversible" and risk.reversible else ""

extension("excuse", "settings", _by_settings)
