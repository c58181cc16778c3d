"""The record's checks: which tests, builds and linters ran in this session, how they ended, and what changed since."""

load("//base/record.star", "add_step", "drop_step", "last_step", "session_steps")

_RUNS_KEPT = 4  # of each kind

# What the last failing run of tests complained of. It is hashed, since output may hold secrets.
_complaints = journal("conduct.complaints", limit = 16384, hashed = True)

def _changes(ctx):
    """Each changed source file, with the step of its last change."""
    return [(step["path"], step["changed"]) for step in session_steps(ctx, "write") if step.get("changed")]

def current_step(ctx):
    """A number that changes with each run and each change of source."""
    return max([run.step for run in check_runs(ctx)] + [step for _, step in _changes(ctx)] + [0])

def _group(run):
    return run["kinds"], run["also"], run["likely"]

def add_run(ctx, command, kinds = [], also = [], outcome = "unknown", **details):
    """kinds are what the run surely checked, and also what it may have."""
    run = dict(runner = "", likely = False, shown = False, some_passed = False, names_a_test = False) | details
    run.update(command = command, kinds = kinds, also = also, outcome = outcome)
    key, earlier = json.encode([command, kinds, also]), session_steps(ctx, "check")
    alike = [old for old in earlier if old["key"] != key and _group(old) == _group(run)]
    for old in alike[:1 - _RUNS_KEPT] + [old for old in earlier if old["key"] == key]:
        drop_step(ctx, "check", old)
    add_step(ctx, "check", key = key, **run)

def set_complaints(ctx, complaints):
    _complaints(ctx).clear()
    _complaints(ctx).append(complaints)

def complained_of(ctx, name):
    """Whether the last failing run of tests named this."""
    return _complaints(ctx).contains(name)

def add_change(ctx, path):
    add_step(ctx, "write", key = path, path = path, changed = last_step(ctx) + 1)

def forget_change(ctx, path):
    add_step(ctx, "write", key = path, path = path, changed = None)

def set_failed_hook(ctx, command):
    if failed_hook(ctx) != command:
        add_step(ctx, "hook", key = "last", failed = command)

def failed_hook(ctx):
    """The command that a git hook last stopped, or "" if none did or a later one went through."""
    return "".join([step["failed"] for step in session_steps(ctx, "hook")])

def check_runs(ctx):
    """The latest runs, oldest first."""
    return [struct(**(run | {"step": run["number"]})) for run in session_steps(ctx, "check")]

def last_check(ctx, kind):
    """The last run that surely was of that kind, or None."""
    runs = [run for run in check_runs(ctx) if kind in run.kinds]
    return runs[-1] if runs else None

def changed_since(ctx, run, until = None):
    """The source files that bear on a run and were changed after it, and before the run until if one is given."""
    suffixes = (tables.get("runner", run.runner) or {}).get("sources")
    later = [path for path, step in _changes(ctx) if step > run.step and (not until or step < until.step)]
    return [path for path in later if not suffixes or path.rpartition(".")[2].lower() in suffixes]
