"""Trigger 4: work that goes nowhere, or never ends, trips the fuse."""

load("//core/task.star", "task")
load("//discipline/budget.star", "budget", "execution_pool", "investigation_pool", "renew_if_closed")
load("//discipline/ladder.star", "fused")

_trip = lazy("//discipline/penalties.star", "trip")
_HASH_LENGTH, _HASHES_KEPT = 10, 200

def _completed(ctx, call):
    if call.neutral:
        return None
    renew_if_closed(ctx)
    if fused(ctx) or call.waits:
        return None
    return _ineffective(ctx, call) if _is_repeat(ctx, call) else _effective(ctx, call)

def _is_repeat(ctx, call):
    """Whether the same call had the same result before, with no mutation since."""
    pools = budget(ctx)
    changed = (call.mutates or call.delegates) and not call.failed
    if changed and (not call.shell or any([write.how == "append" for write in call.writes])):
        pools.seen = ""
        return False
    what = call.command if call.shell else json.encode(call.args)
    key = text.hash(call.tool, call.cwd, what, call.result)[:_HASH_LENGTH] + " "
    if key in pools.seen:
        return not (call.investigates and task(ctx).owed_reads)
    pools.seen = key if changed else pools.seen[-_HASHES_KEPT * len(key):] + key
    return False

def _ineffective(ctx, call):
    pools, limit = budget(ctx), ctx.settings.budget.stall_limit
    pools.ineffective += 1
    pools.stalls += 1
    if limit and pools.stalls >= limit - 1:
        task(ctx).awaits_credit = True
        if pools.stalls < limit:
            return note("stall-warning", action = "stall-warning", target = call.target, count = pools.stalls)
        pools.stalls = 0
        return _trip(ctx, "budget", "stalls", "stall-fuse", call.target)
    return None

def _effective(ctx, call):
    pools, settings = budget(ctx), ctx.settings.budget
    pools.stalls = 0
    pools.toward_cap += 1
    task(ctx).awaits_credit = False
    if call.investigates:
        pools.investigations += 1
    elif not call.delegates:
        pools.executions += 1
    if pools.toward_cap >= settings.cap:
        pools.toward_cap = 0
        return _trip(ctx, "budget", "cap", "stall-fuse", str(settings.cap))
    if call.investigates and pools.investigations == investigation_pool(ctx) + 1:
        return note("inv-pool-exceeded", action = "inv-pool-exceeded", evidence = str(pools.investigations), count = pools.investigations)
    if pools.executions >= execution_pool(ctx) and execution_pool(ctx) < settings.cap:
        pools.added += settings.refill
        ctx.audit("budget-extend", trigger = "refill", evidence = str(execution_pool(ctx)))
    return None

statute("budget", after = ["conversation"], update = {"post_tool": _completed})
