"""`focus-guard allow`: lists and removes standing permissions. Also what `rules check` says of the setting `allow`."""

load("//approval/kinds.star", "describe_kind")
load("//approval/standing.star", "all_permissions", "forget", "permissions_here")

def _line(ctx, permission, with_repository):
    columns = [permission["id"], text.iso_time(permission["since"])[:10], describe_kind(ctx, permission)]
    return "  ".join(columns + ([permission["repository"]] if with_repository else []))

def _list(ctx, args):
    found = all_permissions(ctx) if args["all"] else permissions_here(ctx)
    if not found:
        return [ctx.say("standing-empty")]
    lines = [_line(ctx, permission, args["all"]) for permission in found]
    return lines + ([ctx.say("standing-locked")] if ctx.locked("allow") else [])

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
command("remove-permission", _remove)
command("warnings", _warnings)
