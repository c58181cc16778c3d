"""Bookkeeping: the audit records that frame a session and each turn."""

load("//core/task.star", "task")
load("//core/turn.star", "turn")
load("//discipline/budget.star", "budget", "execution_pool")

def _profile(ctx, _):
    if turn(ctx).profile == ctx.profile or ctx.agent:
        return
    turn(ctx).profile = ctx.profile
    skipped = sorted([name for name, switch in ctx.settings.statutes.items() if switch == "off"])
    if not ctx.settings.budget.stall_limit:
        skipped.append("stall-fuse")
    evidence = "v%s mode=%s profile=%s" % (ctx.version, ctx.settings.mode, ctx.profile)
    ctx.audit("rules-registered", evidence = evidence, host = ctx.host, model = ctx.model, profile = ctx.profile, skipped = skipped)

def _closed(ctx, closing, decision):
    _profile(ctx, closing)
    if decision.passed:
        pools = budget(ctx)
        turn(ctx).closed_by = ctx.audit(
            "stop-fired",
            evidence = closing.text,
            calls = task(ctx).calls,
            used = pools.executions,
            budget = execution_pool(ctx),
            investigations = pools.investigations,
            ineffective = pools.ineffective,
        )

statute("journal", after = ["conversation"], core = True, update = {"session_start": _profile, "prompt": _profile}, commit = {"stop": _closed})
