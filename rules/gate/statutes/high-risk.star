"""The high-risk gate: what cannot be undone waits for a person's yes, and a red line for an appeal."""

load("//gate/risks.star", "quoted_red_lines", "risks")

_judge_risks = lazy("//gate/findings.star", "judge_risks")

def _check(ctx, call):
    found = risks(ctx, call)
    if found:
        return _judge_risks(ctx, call, found)
    return [log("redline-exempt", redline = q.redline, basis = q.basis, evidence = q.text) for q in quoted_red_lines(ctx, call)[:1]]

statute("high-risk", gate = True, check = {"pre_tool:shell|writes": _check})
