"""The tool fg_appeal: puts a refused call before the person. It grants nothing itself."""

load("//approval/ahead.star", "appeal_ahead", "refused_earlier")
load("//approval/appeals.star", "file_appeal")
load("//approval/refusal.star", "next_step")

def _appeal(ctx, args):
    if not ctx.session:
        return ctx.say("no-session")
    for field in ("tool", "command", "reason"):
        if type(args.get(field)) != "string" or not args[field].strip():
            return ctx.say("appeal-incomplete", field = field)
    request = refused_earlier(ctx, args["command"]) or appeal_ahead(ctx, args["tool"], args["command"])
    if not request:
        return ctx.say("appeal-unknown")
    grounds = [str(part) for part in (args["reason"], args.get("counterExample")) if part]
    entry = file_appeal(ctx, request, "; ".join(grounds))
    if not entry:
        return ctx.say("appeal-heard")
    return ctx.say("appeal-filed", id = entry["id"]) + " " + next_step(ctx, entry)

command("fg_appeal", _appeal)
