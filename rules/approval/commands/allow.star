"""`focus-guard allow`: lists, adds and removes standing permissions. Also what `rules check` says of `allow`."""

load("//approval/kinds.star", "describe_kind")
load("//approval/standing.star", "all_permissions", "forget", "permissions_here", "remember")

_kinds_ahead = lazy("//approval/ahead.star", "kinds_ahead")

def _line(ctx, permission, with_repository):
    columns = [permission["id"], text.iso_time(permission["since"])[:10], describe_kind(ctx, permission)]
    return "  ".join(columns + ([permission["repository"]] if with_repository else []))

def _list(ctx, args):
    found = all_permissions(ctx) if args["all"] else permissions_here(ctx)
    if not found:
        return [ctx.say("standing-empty")]
    lines = [_line(ctx, permission, args["all"]) for permission in found]
    return lines + ([ctx.say("standing-locked")] if ctx.locked("allow") else [])

def _add(ctx, args):
    if ctx.locked("allow"):
        fail(ctx.say("standing-locked"))
    found = _kinds_ahead(ctx, args["command"])
    if not found.risks:
        fail(ctx.say("standing-needless"))
    if any([risk.redline for risk in found.risks]):
        fail(ctx.say("standing-red-line"))
    if not found.kinds:
        fail(ctx.say("standing-too-wide"))
    return [remember(ctx, {"signature": "", "redline": "", "kinds": found.kinds, "seq": None}, "terminal")]

def _remove(ctx, args):
    named = [permission for permission in all_permissions(ctx) if permission["id"] == args["id"]]
    if not named:
        fail(ctx.say("standing-unknown", id = args["id"]))
    forget(ctx, named[0])
    return [ctx.say("standing-removed", what = describe_kind(ctx, named[0]))]

def _warnings(ctx, _):
    loose = [pattern for pattern in ctx.settings.allow if re.test(r"\bgit\b.*\bpush\b.*\*", pattern)]
    return [ctx.say("allow-push-pattern", pattern = pattern) for pattern in loose]

command("permissions", _list)
command("add-permission", _add)
command("remove-permission", _remove)
command("warnings", _warnings)
