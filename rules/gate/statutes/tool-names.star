"""A tool whose name says that it destroys something waits for a person's yes."""

load("//gate/foreign.star", "name_risks")

_judge_risks = lazy("//gate/findings.star", "judge_risks")

def _check(ctx, call):
    found = name_risks(ctx, call)
    return _judge_risks(ctx, call, found) if found else None

statute("tool-names", gate = True, check = {"pre_tool:foreign": _check})
