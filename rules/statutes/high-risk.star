"""The high-risk gate: what cannot be undone waits for a person's yes, and a red line for an appeal."""

load("//lib/risk/risks.star", "quoted_red_lines", "risks")

_findings_for = lazy("//lib/approval/risky.star", "findings_for")

def _check(ctx, call):
    found = risks(ctx, call)
    if found:
        return _findings_for(ctx, found)
    return [log("redline-exempt", redline = q.redline, basis = q.basis, evidence = q.text) for q in quoted_red_lines(ctx, call)[:1]]

statute("high-risk", gate = True, order = 10, check = {"pre_tool:shell|writes": _check})
