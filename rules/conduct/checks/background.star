"""Checks that run in the background, whose result comes later or not at all."""

load("//base/record.star", "task_id")
load("//base/task.star", "calls_made", "in_transcript")
load("//conduct/checks/record.star", "check_runs", "settle_run")

_ending_shown = lazy("//conduct/checks/outcome.star", "ending_shown")

def launch_of(ctx, call, owns_status):
    """What to keep of a call that only starts its check, or None."""
    by_shell = call.command.rstrip().endswith("&") and not call.command.rstrip().endswith("&&")
    if call.status != "async_launched" and not by_shell:
        return None
    when = dict(call = call.id, task = task_id(ctx), calls = calls_made(ctx))
    return when | dict(by_shell = by_shell, owns_status = owns_status)

def _unread(ctx):
    return [run for run in check_runs(ctx) if run.unread]

def _printed(result):
    """Some hosts wrap a job's output in JSON."""
    job = json.decode(result, None) if result.startswith("{") else None
    job = job.get("task", job) if type(job) == "dict" else None
    return str(job.get("output", result)) if type(job) == "dict" else result

def note_poll(ctx, call):
    for run in _unread(ctx):
        ending = _ending_shown(ctx, run, _printed(call.result))
        if ending or not (call.status == "running" or re.test(ctx.settings.checks.still_running, call.result[:500])):
            settle_run(ctx, run, unread = None, **ending)

def note_notice(ctx, notice):
    """A notice that names its call gives that one's exit status. One that names none may be about any."""
    named = re.search(r"<tool-use-id>([^<]*)", notice)
    status = re.search(r"exit code:? (\d+)", notice)
    for run in _unread(ctx):
        if named and named[1] == run.unread["call"] and status and run.unread["owns_status"]:
            settle_run(ctx, run, unread = None, outcome = "passed" if status[1] == "0" else "failed")
        elif not named or named[1] == run.unread["call"]:
            settle_run(ctx, run, unread = None)

def is_unread(ctx, run):
    """Whether nothing since its start can have shown the agent how the run ended."""
    if not run.unread or run.unread["task"] != task_id(ctx) or run.agent != ctx.agent:
        return False
    if calls_made(ctx) <= run.unread["calls"]:
        return True
    return not run.unread["by_shell"] and not any([in_transcript(ctx, word) for word in ctx.settings.checks.job_files])
