"""Whether a task's changes were tested after the last of them."""

load("//base/record.star", "task_steps")
load("//conduct/checks/changes.star", "is_source")
load("//conduct/checks/record.star", "changed_since", "standing_runs")

def _is_fresh(ctx, run, unnamed_at):
    return run.at >= unnamed_at and not changed_since(ctx, run)

def tests_since(ctx, paths, changed_at):
    """The verdict and the command behind it. It is "" where no source changed and no test ran."""
    if not ctx.settings.checks.record:
        return "", ""
    sources = [path for path in paths[:1000] if is_source(ctx, path)]

    # The record knows which named writes bear on a test. A deletion, or a script's change, is known only by its time.
    named_at = {step["path"]: step["at"] for step in task_steps(ctx, "write") if step.get("named")}
    unnamed = [path for path in sources if changed_at.get(path, 0) > named_at.get(path, 0) or not files.stat(path)]
    unnamed_at = max([changed_at.get(path, 0) for path in unnamed] + [0])
    own = [step["number"] for step in task_steps(ctx, "check")]
    runs = [run for run in standing_runs(ctx) if run.step in own and "test" in list(run.kinds) + list(run.also)]
    fresh = [run for run in runs if _is_fresh(ctx, run, unnamed_at)]
    tests = [run for run in fresh if "test" in run.kinds]

    # A pass of other tests does not mend a failure that the output showed.
    failed = [run for run in tests if run.outcome == "failed" and (run.shown or run == tests[-1])]
    if tests:
        last = (failed or tests)[-1]
        return last.outcome if last.outcome in ("passed", "failed") else "unclear", last.command
    may_have_run = any([run.likely or run.kinds for run in fresh])
    return ("unrecognised" if may_have_run else "not-run") if sources else "", ""
