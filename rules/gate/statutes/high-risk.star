"""The high-risk gate: what cannot be undone waits for a person's yes, and a red line for an appeal."""

load("//gate/risks.star", "direct_risks", "quoted_red_lines")

_judge_risks = lazy("//gate/findings.star", "judge_risks")

def _check(ctx, call):
    found = direct_risks(ctx, call)
    if found:
        return _judge_risks(ctx, call, found)
    for quoted in quoted_red_lines(ctx, call):
        return log("redline-exempt", redline = quoted.redline, basis = quoted.basis, evidence = quoted.text)
    return None

statute("high-risk", gate = True, check = {"pre_tool:shell|writes": _check})
