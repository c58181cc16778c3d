"""What a rule may ask about the session. docs/reference/rule-api.md describes each function.

These names keep working in later releases. The other files of the pack are its own, and may change.
"""

_knowledge = lazy("//casefile/evidence.star", "knowledge")
_known_files = lazy("//casefile/evidence.star", "known_files")
_is_excused = lazy("//base/excuses.star", "is_excused")
_has_marker = lazy("//base/markers.star", "has_marker")
_objected = lazy("//base/decision.star", "objected")
_tell_once = lazy("//base/notices.star", "tell_once")
_fused = lazy("//base/ladder.star", "fused")
_risks = lazy("//gate/risks.star", "risks")
_has_investigated = lazy("//base/task.star", "has_investigated")
_calls_made = lazy("//base/task.star", "calls_made")
_in_transcript = lazy("//base/task.star", "in_transcript")
_commands_run = lazy("//base/history.star", "commands_run")
_files_written = lazy("//base/history.star", "files_written")
_task_prompt = lazy("//base/history.star", "task_prompt")
_last_check = lazy("//conduct/checks/record.star", "last_check")
_check_runs = lazy("//conduct/checks/record.star", "check_runs")
_changed_since = lazy("//conduct/checks/record.star", "changed_since")
_failed_hook = lazy("//conduct/checks/record.star", "failed_hook")

def prompt_of_task(ctx):
    """The start of what the person asked for in this task, with their later rulings."""
    return _task_prompt(ctx)

def has_investigated(ctx):
    """Whether an investigation, a run or a subagent has completed in this task."""
    return _has_investigated(ctx)

def calls_made(ctx):
    """How many calls this agent has completed in this task, leaving out the neutral ones."""
    return _calls_made(ctx)

def has_read(ctx, path):
    """Whether this agent has read, written or produced the file as it now is."""
    return _knowledge(ctx, files.resolve(path)) == "known"

def files_seen(ctx):
    """The paths that this agent has read or written in the session."""
    return sorted([path for path, record in _known_files(ctx).items() if record["print"]])

def files_written(ctx):
    """The paths that this task's calls have named and changed, oldest first."""
    return _files_written(ctx)

def commands_run(ctx):
    """This task's completed shell calls, oldest first, as struct(command, failed)."""
    return _commands_run(ctx)

def was_shown(ctx, words):
    """Whether the text occurred in this task's calls or their results."""
    return _in_transcript(ctx, words)

def last_check(ctx, kind):
    """The session's last run of "test", "build", "lint" or "types", with its command and outcome; or None."""
    return _last_check(ctx, kind)

def check_runs(ctx):
    """The last few runs of each kind of check, oldest first."""
    return _check_runs(ctx)

def changed_since(ctx, run, until = None):
    """The source files that calls changed after that run, and before the run until if one is given."""
    return _changed_since(ctx, run, until)

def failed_hook(ctx):
    """The git command that a hook last stopped, or "" if none did or a later one went through."""
    return _failed_hook(ctx)

def is_excused(ctx, closing):
    """Whether a closing should be left alone: it has no text, is pardoned, or waits for the person's ruling."""
    return _is_excused(ctx, closing)

def has_marker(said, markers):
    """Whether the text holds one of the markers, such as "[assumption]", in any spelling that models use."""
    return _has_marker(said, markers)

def is_fused(ctx):
    """Whether the fuse or the person's stop order binds this agent."""
    return _fused(ctx)

def risks_of(ctx, call):
    """The call's high-risk actions, as struct(signature, category, reason, text, targets, redline)."""
    return _risks(ctx, call)

def objected(decision, statute):
    """Whether the agent hears a refusal by that statute."""
    return _objected(decision, statute)

def tell_once(ctx, message):
    """Tells the person, unless this session already has."""
    _tell_once(ctx, message)

def condition(name, holds):
    """Declares holds(ctx, command, operands), which a signature may then name in `when`."""
    extension("condition", name, holds)

def excuse(name, applies):
    """Declares applies(ctx, call, risk). If it is true, the gate lets that risk pass, and logs the name."""
    extension("excuse", name, lambda ctx, call, risk: name if applies(ctx, call, risk) else "")
