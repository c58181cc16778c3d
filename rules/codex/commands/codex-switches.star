"""codex_switch and codex_danger. Each returns the new switch file for Go to write."""

load("//codex/setup.star", "refuse", "require_enabled")
load("//codex/switches.star", "switch_file", "switch_file_content", "switches")

def _wanted(ctx, args):
    """Switching off is always possible."""
    if type(args.get("enabled")) != "bool":
        refuse(ctx, "codex-not-a-bool", name = "enabled")
    if args["enabled"]:
        require_enabled(ctx)
    return args["enabled"]

def _change(ctx, key, enabled, danger):
    if ctx.session:
        ctx.audit(key)
    return {"path": switch_file(ctx), "content": switch_file_content(ctx, enabled, danger), "text": ctx.say(key)}

def _switch(ctx, args):
    on = _wanted(ctx, args)
    return _change(ctx, "codex-switch-on" if on else "codex-switch-off", on, switches(ctx).danger)

def _danger(ctx, args):
    on = _wanted(ctx, args)
    if on and not ctx.settings.codex.allow_danger_full_access:
        refuse(ctx, "codex-danger-forbidden")
    return _change(ctx, "codex-danger-on" if on else "codex-danger-off", switches(ctx).enabled, on)

command("codex_switch", _switch)
command("codex_danger", _danger)
