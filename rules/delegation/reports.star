"""Tells a subagent's report from the other things that a host says about subagents."""

def is_report(ctx, call):
    """Whether a delegation's result is more than a receipt for its launch."""
    settings = ctx.settings.summaries
    if call.status in settings.receipt_statuses:
        return False
    return not call.result.lstrip().startswith(tuple(settings.receipt_starts))

def report_in_notice(ctx, prompt):
    """The report in a host's notice that a subagent has finished, or None."""
    _, found, report = prompt.text.partition(ctx.settings.summaries.notice_mark)
    return report if found and not prompt.human and not ctx.agent else None
