"""Trigger 2: a conclusion drawn from real work cites its evidence, or says that it is an assumption."""

load("//core/excuses.star", "is_excused", "is_marked")
load("//core/task.star", "task")
load("//discipline/ladder.star", "fused")

_has_anchor = lazy("//discipline/anchors.star", "has_anchor")

def _judge(ctx, closing):
    state = task(ctx)
    if state.calls - state.anchored_at < ctx.settings.anchors.min_calls or state.sent_back_for_anchor:
        return None
    if not closing.has_text:
        return log("dsh-stop-observe", evidence = ctx.host)
    if is_marked(ctx, closing, "assumption") or _has_anchor(ctx, closing.text):
        state.anchored_at = state.calls
    elif not (is_excused(ctx, closing) or fused(ctx) or _asks(closing.text)):
        return violation("no-anchor", evidence = closing.text)
    return None

def _asks(closing):
    return re.test(r"(?m)[?？][\s*_)）」\"”]*$", closing) or re.test(r"？|\?\s", closing.strip().rpartition("\n\n")[2])

def _commit(ctx, _, decision):
    if decision.statute == "anchors":
        task(ctx).sent_back_for_anchor = True

statute("anchors", after = ["fuse-exit"], update = {"stop": _judge}, commit = {"stop": _commit})
