"""The machine is probed once a session, and again when its shell or PATH changes."""

load("//base/notices.star", "report")
load("//environment/filing.star", "may_file")
load("//environment/machine.star", "probed")
load("//environment/probe.star", "environment_key", "probe", "save")

_unsaved = section("environment", {"findings": {}})

def _probe(ctx, event):
    before = probed(ctx).key
    if not ctx.agent and before != environment_key():
        _unsaved(ctx).findings = probe(ctx)
        if before:
            ctx.audit("env-redetect", evidence = probed(ctx).shell)
    _save(ctx, event)

def _save(ctx, _):
    if _unsaved(ctx).findings and may_file(ctx):
        _, problem = save(ctx, _unsaved(ctx).findings)
        report(ctx, problem)
        _unsaved.reset(ctx)

statute("environment", after = ["plan-mode"], update = {"session_start": _probe, "prompt": _probe, "stop": _save})
