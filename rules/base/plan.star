"""The host's plan mode, in which the person wants a plan and no change."""

# For a host that tells the mode only with a prompt, or by a tool.
_plan = section("plan", {"on": False})

def _known():
    return tables.get("plan_mode", "all")

def is_planning(ctx):
    if ctx.permission_mode == "plan":
        return True
    return _plan(ctx).on and (not ctx.permission_mode or ctx.host in _known()["silent_hosts"])

def set_planning(ctx, is_on):
    if _plan(ctx).on != is_on:
        _plan(ctx).on = is_on

def leaves_plan_mode(tool):
    return tool in _known()["left_by"]

def enters_plan_mode(tool):
    return tool in _known()["entered_by"]

def is_plan_file(ctx, path):
    """Whether a host keeps its plans there."""
    known = _known()
    if files.match(known["files"], path.lower()):
        return True
    if not path.endswith(".md"):
        return False
    settings = [files.read(files.resolve(name, ctx.workspace), 1 << 20) or "" for name in known["settings"]]
    folders = [found[1] for found in re.find_all(known["folder_setting"], "".join(settings))]
    return any([files.within(path, files.resolve(folder, ctx.workspace)) for folder in folders])
