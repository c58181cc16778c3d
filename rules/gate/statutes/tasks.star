"""The gate reads the package.json scripts, Makefile recipes and justfile recipes that a command runs."""

load("//gate/risks.star", "task_risks")

_judge_risks = lazy("//gate/findings.star", "judge_risks")

def _check(ctx, call):
    found = task_risks(ctx, call)
    return _judge_risks(ctx, call, found) if found else None

statute("tasks", gate = True, check = {"pre_tool:runs_task": _check})
