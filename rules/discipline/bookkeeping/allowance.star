"""Bookkeeping: how large the pools are, by the prompt's words, the agent's estimate and the human's rulings."""

load("//core/excuses.star", "after_marker", "is_marked")
load("//core/task.star", "task")
load("//discipline/budget.star", "budget", "execution_pool", "forget_stalls")

def _start(ctx, start):
    if start.source in ("compact", "clear"):
        budget(ctx).seen, budget(ctx).stalls = "", 0

def _prompt(ctx, prompt):
    if prompt.new_task:
        budget.reset(ctx)
        budget(ctx).initial = _sized_by_words(ctx, prompt.text)
    pools = budget(ctx)
    pools.closed = False
    if prompt.ruling in ("more", "credit"):
        pools.granted += ctx.settings.budget.refill
        if prompt.ruling == "more":
            pools.granted_delegations += ctx.settings.budget.refill
        ctx.audit("budget-extend", trigger = prompt.ruling, evidence = prompt.text, budget = execution_pool(ctx))
    if prompt.ruling in ("credit", "lift"):
        forget_stalls(ctx, "")

def _sized_by_words(ctx, prompt):
    words, settings = ctx.settings.task_words, ctx.settings.budget
    if text.first_of(prompt, words.large):
        return settings.execution_large
    return settings.execution_medium if text.first_of(prompt, words.medium) else settings.execution

def _closing(ctx, closing):
    scale = re.search(r"^[\s*:：]*\D{0,8}(\d{1,3})(?:\D|$)", after_marker(ctx, closing, "scale") or "")
    if scale and int(scale[1]) > execution_pool(ctx):
        budget(ctx).added += int(scale[1]) - execution_pool(ctx)
        ctx.audit("budget-extend", trigger = "scale", evidence = str(execution_pool(ctx)))
    if is_marked(ctx, closing, "credit"):
        task(ctx).awaits_credit = True
        ctx.audit("credit-request", evidence = closing.text)

def _closed(ctx, _, __):
    budget(ctx).closed = True

statute(
    "allowance",
    after = ["task"],
    core = True,
    update = {"session_start": _start, "prompt:human": _prompt, "stop": _closing},
    commit = {"stop:passed": _closed},
)
