"""Bookkeeping: how large the pools are, by the prompt's words, the agent's estimate and the human's rulings."""

load("//base/excuses.star", "after_marker", "is_marked")
load("//base/task.star", "set_awaits_credit")
load(
    "//discipline/budget.star",
    "end_stalls",
    "enlarge",
    "execution_pool",
    "forget_results",
    "forget_stalls",
    "grant_calls",
    "open_budget",
    "set_closed",
)

_repeats_asked = lazy("//discipline/waiting.star", "repeats_asked")

def _start(ctx, start):
    if start.source in ("compact", "clear"):
        forget_results(ctx)
        end_stalls(ctx)

def _prompt(ctx, prompt):
    if prompt.new_task:
        open_budget(ctx, _sized_by_words(ctx, prompt.text), _repeats_asked(ctx, prompt.text))
    set_closed(ctx, False)
    if prompt.ruling in ("more", "credit"):
        refill = ctx.settings.budget.refill
        grant_calls(ctx, refill, delegations = refill if prompt.ruling == "more" else 0)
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
        enlarge(ctx, int(scale[1]) - execution_pool(ctx))
        ctx.audit("budget-extend", trigger = "scale", evidence = str(execution_pool(ctx)))
    if is_marked(ctx, closing, "credit"):
        set_awaits_credit(ctx, ctx.agent, True)
        ctx.audit("credit-request", evidence = closing.text)

def _closed(ctx, _, __):
    set_closed(ctx, True)

statute(
    "allowance",
    core = True,
    update = {"session_start": _start, "prompt:human": _prompt, "stop": _closing},
    commit = {"stop:passed": _closed},
)
