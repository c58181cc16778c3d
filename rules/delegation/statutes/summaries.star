"""A subagent reports back in four short fields. A report that does not is scored down, never withheld."""

load("//base/markers.star", "has_marker")
load("//delegation/kpi.star", "award")
load("//delegation/reports.star", "is_report", "report_in_notice")
load("//discipline/standing.star", "standing_text")

# "judged" holds the starts of recent reports, since a host may deliver one twice.
_summaries = section("summaries", {"judged": [], "format_stated": False, "reminder_owed": False})

def _returned(ctx, call):
    if call.failed or ctx.agent:
        return None
    if not call.guard_tool and is_report(ctx, call):
        _judge(ctx, call.result)
    return _remind(ctx, call)

def _child_closed(ctx, closing):
    if not closing.delegated:
        _judge(ctx, closing.text)

def _notice(ctx, prompt):
    report = report_in_notice(ctx, prompt)
    if report != None:
        _judge(ctx, report)
    return None if ctx.agent else _remind(ctx, prompt)

def _judge(ctx, report):
    state, report = _summaries(ctx), report.strip()
    start = text.hash(report[:60])
    if start in state.judged:
        state.judged.remove(start)
        return
    if ctx.event == "subagent_stop":
        state.judged = state.judged[-19:] + [start]
    if _is_well_formed(ctx, report):
        award(ctx, "kpi-summary-good", ctx.settings.kpi.good_summary, report)
        return
    state.reminder_owed = ctx.settings.strict and not state.format_stated  # Advice is given once a session.
    if standing_text(ctx) or state.format_stated:
        award(ctx, "delegate-summary-pollution", ctx.settings.kpi.bad_summary, report)

def _is_well_formed(ctx, report):
    settings = ctx.settings.summaries
    labelled = [re.test(r"(?i)(?:%s)\**\s*[:：]" % field, report) for field in settings.fields]
    is_short = text.length(report) <= settings.max_characters
    return is_short and has_marker(report, ctx.settings.markers.summary) and all(labelled)

def _remind(ctx, _):
    """The parent hears of it at its next delegation or prompt: nothing said at a subagent's stop reaches it."""
    state = _summaries(ctx)
    if state.reminder_owed:
        state.reminder_owed, state.format_stated = False, True
        return note("summary-format", limit = ctx.settings.summaries.max_characters)

statute(
    "summaries",
    update = {"post_tool:delegates": _returned, "subagent_stop:has_text": _child_closed, "prompt": _notice},
)
