"""Bookkeeping: the audit records that frame a session and each turn."""

load("//base/task.star", "calls_made")
load("//base/turn.star", "note_closing", "takes_up_profile")

_usage = lazy("//discipline/budget.star", "usage")

def _profile(ctx, _):
    if ctx.agent or not takes_up_profile(ctx):
        return
    skipped = sorted([name for name, switch in ctx.settings.statutes.items() if switch == "off"])
    if not ctx.settings.budget.stall_limit:
        skipped.append("stall-fuse")
    ctx.audit(
        "rules-registered",
        evidence = "v%s mode=%s profile=%s" % (ctx.version, ctx.settings.mode, ctx.profile),
        host = ctx.host,
        model = ctx.model,
        profile = ctx.profile,
        skipped = skipped,
    )

def _closed(ctx, closing, decision):
    _profile(ctx, closing)
    if decision.passed:
        used = _usage(ctx)
        note_closing(ctx, ctx.audit(
            "stop-fired",
            evidence = closing.text,
            calls = calls_made(ctx),
            used = used.executions,
            budget = used.execution_pool,
            investigations = used.investigations,
            ineffective = used.ineffective,
        ))

statute(
    "journal",
    core = True,
    after = ["conversation"],
    update = {"session_start": _profile, "prompt": _profile},
    commit = {"stop": _closed},
)
