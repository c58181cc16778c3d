"""The gate judges the SQL, shell commands and code in the arguments of any server's tool."""

load("//gate/foreign.star", "argument_risks")

_judge_risks = lazy("//gate/findings.star", "judge_risks")

def _check(ctx, call):
    found = argument_risks(ctx, call)
    return _judge_risks(ctx, call, found) if found else None

statute("tool-arguments", gate = True, check = {"pre_tool:foreign": _check})
