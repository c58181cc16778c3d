"""The high-risk gate: what cannot be undone waits for a person's yes, and a red line for an appeal."""

load("//gate/risks.star", "direct_risks", "quoted_red_lines")

_judge_risks = lazy("//gate/findings.star", "judge_risks")
_note_fetched = lazy("//shell/fetched.star", "note_fetched")

def _check(ctx, call):
    found = direct_risks(ctx, call)
    if found:
        return _judge_risks(ctx, call, found)
    for quoted in quoted_red_lines(ctx, call):
        return log("redline-exempt", redline = quoted.redline, basis = quoted.basis, evidence = quoted.text)
    return None

def _commit(ctx, call, _decision):
    for command in call.commands:
        if "fetches" in command.spec or "decodes" in command.spec or hasattr(command, "fetched"):
            _note_fetched(ctx, call)
            break

statute("high-risk", gate = True, check = {"pre_tool:shell|writes": _check}, commit = {"pre_tool:passed": _commit})
