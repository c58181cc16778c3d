"""Decides how a check ended, from its output and from the exit status where that is the check's own."""

load("//conduct/checks/output.star", "any_shows", "ends_well", "failure_in", "is_empty", "readable", "rows_behind")
load("//conduct/checks/record.star", "add_run", "set_complaints")
load("//conduct/checks/runners.star", "all_kinds", "kinds_named")

_launch_of = lazy("//conduct/checks/background.star", "launch_of")
_counts_in = lazy("//conduct/checks/extent.star", "counts_in")
_part_picked = lazy("//conduct/checks/extent.star", "part_picked")
_redact = lazy("//base/redact.star", "redact")

_COMPLAINTS_KEPT = 3000

def short_name(command):
    return text.cut(_redact(text.one_line(" ".join(command.argv))), 80)

def _owns_status(call, command):
    """Whether the call's exit status is this command's: nothing follows it, in a pipe or a list."""
    last = call.commands[-1]
    return command in (last, last.parent) and not call.command.rstrip().endswith("&")

def _status_is_reported(ctx):
    return (tables.get("host", ctx.host) or {}).get("reports_failure", False)

def _never_started(ctx, output):
    return output.complaints and re.test(ctx.settings.checks.never_started, output.complaints)

def _ending(ctx, call, check, checks, output):
    """Returns the outcome, and the row whose failure the output shows or None."""
    rows, owns_status = rows_behind(check.row), _owns_status(call, check.command)
    if call.status in ("async_launched", "interrupted"):
        return "unknown", None
    if len(checks) > 1:  # The output is of several checks, so only this kind's failures count.
        rows = [row for row in rows if not check.kinds or any([kind in row for kind in check.kinds])]
    failure = failure_in(rows, output)
    if failure:
        repeated = len([other for other in checks if other.row == check.row]) > 1
        vouched = owns_status and not call.failed and _status_is_reported(ctx)
        return ("unknown", None) if (repeated or vouched) and ends_well(rows, output) else ("failed", failure)
    if "test" in check.kinds and is_empty(rows, output):
        return "empty", None
    passed = any_shows(rows, "passed", output.text)
    if len(checks) == 1 and not passed and _never_started(ctx, output):
        return "failed", None
    if call.failed and owns_status and len(checks) == 1:
        # Tests that pass may still miss a coverage threshold.
        excusable = passed and "test" in check.kinds and not re.test(ctx.settings.checks.counted_failures, output.text)
        return "unknown" if excusable else "failed", None
    if passed or owns_status and not call.failed and _status_is_reported(ctx):
        return "passed", None
    return "unknown", None  # Of several checks in a failed call, this one may not even have started.

def _also(check, output):
    """The kinds that a check may have covered beside its own."""
    if not check.row or not check.kinds:
        return all_kinds()
    if "tasks" not in check.row:
        return check.row.get("also", [])
    recipe = "\n".join([" ".join(inner.argv) for inner in check.command.inner[:50]])
    named = kinds_named(recipe + "\n" + output.text[:1000] + output.text[-1000:])
    built = tables.get("runner", _reader(check, output, None)) or {} if "test" in check.kinds else {}
    return named + list(built.get("also", [])) + (["types"] if "build" in check.kinds else [])

def _failure_details(ctx, output, is_shown):
    return dict(
        shown = is_shown,
        some_passed = re.test(ctx.settings.checks.some_passed, output.text),
        names_a_test = re.test(ctx.settings.weakened.names_a_test, output.complaints),
    )

def ending_shown(ctx, run, result):
    """What a later look at a run's output adds to its record, if it shows the end."""
    output = readable(ctx, result)
    rows = [row for row in rows_behind(tables.get("runner", run.runner)) if any([kind in row for kind in run.kinds])]
    if failure_in(rows, output):
        return {} if ends_well(rows, output) else dict(outcome = "failed") | _failure_details(ctx, output, True)
    return dict(outcome = "passed") if any_shows(rows, "passed", output.text) else {}

def _reader(check, output, failure):
    """The one row whose output a task runner has printed, or ""."""
    if check.row and "tasks" not in check.row:
        return ""
    if failure:
        return failure["id"]
    rows = [row for row in tables.all("runner") if "test" in row and any_shows([row], "passed", output.text)]
    return rows[0]["id"] if len(rows) == 1 else ""

def add_check(ctx, call, check, checks):
    """checks are all those of the call. A check without a row is one by its name alone."""
    output = readable(ctx, call.result)
    outcome, failure = _ending(ctx, call, check, checks, output)
    kinds = check.kinds or [kind for kind in all_kinds() if failure and kind in failure][:1]
    details = _failure_details(ctx, output, bool(failure and check.row)) if outcome == "failed" else {}
    if "test" in kinds:
        details.update(reader = _reader(check, output, failure))
        details.update(counts = _counts_in(ctx, check.command, check.row, output))
        details.update(only = _part_picked(ctx, check.command, check.row) if check.row else None)
        if outcome == "failed":
            typed = " ".join(check.command.argv)[:500]
            set_complaints(ctx, text.tail(output.complaints, _COMPLAINTS_KEPT) + "\n" + typed)
    if outcome == "unknown" and not call.failed:
        details.update(unread = _launch_of(ctx, call, len(checks) == 1 and _owns_status(call, check.command)))
    also = [kind for kind in set(_also(check, output)) if kind not in kinds]
    details.update(runner = check.row.get("id", ""), likely = not check.kinds)
    add_run(ctx, short_name(check.command), kinds, also, outcome, **details)
