"""Turn hygiene: nothing left over goes unnoticed."""

load("//base/ladder.star", "standings")

_DAY = 24 * 60 * 60 * 1000

def _start(ctx, start):
    if ctx.agent or start.source in ("resume", "compact"):
        return None
    swept = ctx.sweep_sessions(ctx.settings.hygiene.stale_days * _DAY)
    if swept:
        ctx.audit("stale-cleaned", evidence = str(swept))
    if ctx.settings.mode == "lite":
        return None  # Old prompts go in every mode; the rest is discipline.
    _check_version(ctx)
    name = ctx.settings.hygiene.handoff
    if files.stat(files.resolve(name, ctx.workspace)):
        return note("handoff-found", action = "handover-inspect", target = name)
    return None

def _source(ctx, name):
    return files.read(files.resolve(name, ctx.workspace), 100000) or ""

def _check_version(ctx):
    """Only in a checkout of the guard itself: another project's version says nothing about this program."""
    settings = ctx.settings.hygiene
    if settings.source_mark not in _source(ctx, "go.mod").splitlines():
        return
    found = re.search(settings.version_pattern, _source(ctx, settings.version_file))
    if found and found[1] == ctx.version:
        ctx.audit("version-check", evidence = ctx.version)
    elif found:
        ctx.audit("deploy-mismatch", evidence = "%s != %s" % (ctx.version, found[1]))
        ctx.tell(ctx.say("version-drift", running = ctx.version, source = text.cut(found[1], 40)))

def _residue(ctx, _):
    """Runs before the new task clears it."""
    standing = standings(ctx).get("", {})
    left = [name for name in ("must_investigate", "fuse", "probation") if standing.get(name)]
    if standing:
        ctx.audit("residue-check", evidence = " ".join(["violations=%d" % standing["violations"]] + left))

statute("hygiene", lite = True, update = {"session_start": _start, "prompt:new_task": _residue})
