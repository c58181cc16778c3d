"""The pools that an agent's calls draw on in a task, and its calls that went nowhere."""

load("//base/task.star", "set_awaits_credit")

budget = section("budget", {
    "initial": 0,  # the execution pool as the prompt sized it; 0 stands for the default
    "added": 0,  # to the execution pool, by refills and declarations
    "granted": 0,  # to the execution and investigation pools, by the human
    "granted_delegations": 0,
    "executions": 0,
    "investigations": 0,
    "delegations": 0,
    "ineffective": 0,
    "toward_cap": 0,
    "stalls": 0,  # ineffective calls in a row
    "seen": "",  # a short hash of each call and its result since the last mutation
    "closed": False,  # a Stop passed, and no prompt has come since
    "latest": "",  # how the last completed call counted: waited, ineffective, investigation, effective, or not at all
    "waits": 0,  # repeats in a row that only a wait excused
    "repeats_asked": 0,  # repetitions that the prompt asked for, and that are still to come
}, scope = "agent")

_HASH_LENGTH, _HASHES_KEPT = 10, 200

def initial_pool(ctx):
    return budget(ctx).initial or ctx.settings.budget.execution

def execution_pool(ctx):
    return min(ctx.settings.budget.cap, initial_pool(ctx) + budget(ctx).added + budget(ctx).granted)

def investigation_pool(ctx):
    return min(ctx.settings.budget.cap, ctx.settings.budget.investigation + budget(ctx).granted)

def usage(ctx):
    pools = budget(ctx)
    return struct(
        executions = pools.executions,
        execution_pool = execution_pool(ctx),
        investigations = pools.investigations,
        investigation_pool = investigation_pool(ctx),
        delegations = pools.delegations,
        ineffective = pools.ineffective,
        stalls = pools.stalls,
    )

def progress(ctx):
    """How the last completed call counted, and how near that brings the fuse."""
    pools = budget(ctx)
    return struct(
        latest = pools.latest,
        stalls = pools.stalls,
        toward_cap = pools.toward_cap,
        investigations = pools.investigations,
    )

def open_budget(ctx, initial, repeats_asked):
    budget.reset(ctx)
    budget(ctx).initial, budget(ctx).repeats_asked = initial, repeats_asked

def reset_budget(ctx):
    budget.reset(ctx)
    set_awaits_credit(ctx, ctx.agent, False)

def set_closed(ctx, closed):
    budget(ctx).closed = closed

def enlarge(ctx, calls):
    budget(ctx).added += calls

def grant_calls(ctx, calls, delegations):
    budget(ctx).granted += calls
    budget(ctx).granted_delegations += delegations

def granted_delegations(ctx):
    return budget(ctx).granted_delegations

def delegations_used(ctx):
    return 0 if budget(ctx).closed else budget(ctx).delegations

def count_delegation(ctx):
    renew_if_closed(ctx)
    budget(ctx).delegations += 1

def forget_results(ctx):
    budget(ctx).seen = ""

def saw_before(ctx, what, has_changed_things):
    """Whether what, a call with its result, has been seen since the last mutation. From now on it has."""
    pools, key = budget(ctx), text.hash(*what)[:_HASH_LENGTH] + " "
    if key in pools.seen:
        return True
    pools.seen = key if has_changed_things else pools.seen[-_HASHES_KEPT * len(key):] + key
    return False

def takes_asked_repeat(ctx):
    pools = budget(ctx)
    if not pools.repeats_asked:
        return False
    pools.repeats_asked -= 1
    return True

def takes_a_wait(ctx, patience):
    """Whether waiting excuses one more repeat."""
    budget(ctx).waits += 1
    return budget(ctx).waits <= patience

def end_waits(ctx):
    budget(ctx).waits = 0

def count_nothing(ctx, latest = ""):
    budget(ctx).latest = latest

def count_ineffective(ctx):
    pools = budget(ctx)
    pools.latest = "ineffective"
    pools.ineffective += 1
    pools.stalls += 1

def count_effective(ctx, call):
    pools, settings = budget(ctx), ctx.settings.budget
    pools.latest, pools.stalls = "investigation" if call.investigates else "effective", 0
    pools.toward_cap += 1
    set_awaits_credit(ctx, ctx.agent, False)
    if call.investigates:
        pools.investigations += 1
    elif not call.delegates:
        pools.executions += 1
    pool = execution_pool(ctx)
    if pools.executions >= pool and pool < settings.cap and pools.toward_cap < settings.cap:
        pools.added += settings.refill
        ctx.audit("budget-extend", trigger = "refill", evidence = str(execution_pool(ctx)))

def end_stalls(ctx):
    budget(ctx).stalls = 0

def restart_cap(ctx):
    budget(ctx).toward_cap = 0

def forget_stalls(ctx, agent):
    pools = budget(ctx, agent = agent)
    pools.stalls, pools.toward_cap, pools.waits, pools.seen = 0, 0, 0, ""
    set_awaits_credit(ctx, agent, False)

def renew_if_closed(ctx):
    """Hosts can skip the prompt event, so the first call after a closing starts with full pools."""
    pools = budget(ctx)
    if pools.closed:
        pools.executions, pools.investigations, pools.delegations, pools.ineffective = 0, 0, 0, 0
        pools.closed = False
        forget_stalls(ctx, ctx.agent)
