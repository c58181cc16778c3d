"""Trigger 2: a conclusion drawn from real work cites its evidence, or says that it is an assumption."""

load("//base/excuses.star", "is_excused", "is_marked")
load("//base/ladder.star", "fused")
load("//base/task.star", "calls_since_anchor", "note_anchor", "note_missing_anchor")

_concludes = lazy("//discipline/conclusions.star", "concludes")
_is_planning = lazy("//base/plan.star", "is_planning")
_has_anchor = lazy("//discipline/anchors.star", "has_anchor")
_objected = lazy("//base/decision.star", "objected")

def _needs_anchor(ctx):
    calls = calls_since_anchor(ctx)
    return calls != None and calls >= ctx.settings.anchors.min_calls

def _record(ctx, closing):
    if _needs_anchor(ctx) and (is_marked(ctx, closing, "assumption") or _has_anchor(ctx, closing.text)):
        note_anchor(ctx)

def _judge(ctx, closing):
    if not _needs_anchor(ctx):
        return None
    if not closing.has_text:
        return log("dsh-stop-observe", evidence = ctx.host)
    if is_excused(ctx, closing) or fused(ctx) or _asks(closing.text):
        return None
    if not ctx.settings.strict and _concludes_nothing(ctx, closing.text):
        return None
    return violation("no-anchor", evidence = closing.text, remedies = ["closing"])

def _concludes_nothing(ctx, closing):
    if _is_planning(ctx) or text.first_of(closing, ctx.settings.anchors.no_conclusion):
        return True
    return not _concludes(ctx, closing)

def _asks(closing):
    last_paragraph = closing.strip().rpartition("\n\n")[2]
    return re.test(r"(?m)[?？][\s*_)）」\"”]*$", closing) or re.test(r"？|\?\s", last_paragraph)

def _commit(ctx, _, decision):
    if _objected(decision, "anchors"):
        note_missing_anchor(ctx)

statute(
    "anchors",
    after = ["fuse-exit"],  # by then any pardon or fuse, which excuses the closing, has been found
    update = {"stop:has_text": _record},
    check = {"stop": _judge},
    commit = {"stop:winner": _commit},
)
