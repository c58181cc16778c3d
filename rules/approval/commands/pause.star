"""`focus-guard pause` and `resume`, for the workspace or, if the caller has one, for a session."""

load(
    "//approval/pauses.star",
    "follow_workspace",
    "may_pause",
    "pause_session",
    "pause_workspace",
    "paused_until",
    "resume_session",
)

def _subject(ctx):
    return ctx.say("this-session", session = ctx.session) if ctx.session else ctx.say("this-workspace")

def _pause(ctx, args):
    if ctx.locked("mode"):
        fail(ctx.say("pause-locked"))
    if not may_pause(ctx):
        return [ctx.say("pause-needless", mode = ctx.settings.mode)]
    until = ctx.now + int(args["milliseconds"])
    (pause_session if ctx.session else pause_workspace)(ctx, until)
    ctx.audit("paused", evidence = args["duration"], until = text.iso_time(until), via = "terminal")
    return [ctx.say("paused", subject = _subject(ctx), duration = args["duration"])]

def _resume(ctx, args):
    was_paused = ctx.overridden_until if ctx.session else paused_until(ctx) or args.get("sessions_paused")
    if not was_paused:
        return [ctx.say("not-paused", subject = _subject(ctx))]
    if ctx.session:
        resume_session(ctx)
    else:
        pause_workspace(ctx, 0)
    ctx.audit("resumed", via = "terminal")
    return [ctx.say("resumed", subject = _subject(ctx))]

def _end_pause(ctx, _):
    was_paused = bool(ctx.overridden_until)
    resume_session(ctx)
    return was_paused

command("pause", _pause)
command("resume", _resume)
command("follow-pause", lambda ctx, _: follow_workspace(ctx))
command("end-pause", _end_pause)
