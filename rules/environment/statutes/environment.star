"""The machine is probed once a session, and again when its shell or PATH changes."""

load("//base/notices.star", "report")
load("//environment/machine.star", "probed")
load("//environment/probe.star", "environment_key", "probe", "save")

def _probe(ctx, _):
    before = probed(ctx).key
    if ctx.agent or before == environment_key():
        return
    _, problem = save(ctx, probe(ctx))
    report(ctx, problem)
    if before:
        ctx.audit("env-redetect", evidence = probed(ctx).shell)

statute("environment", update = {"session_start": _probe, "prompt": _probe})
