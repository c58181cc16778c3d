"""The record of checks: which tests, builds and linters ran in this session, how they ended, and what changed since.

Subagents share it with the root agent.
"""

_RUNS_KEPT = 4  # of each kind

# step counts runs and changes, to put them in order.
_record = section("conduct.checks", {"step": 0, "runs": [], "failed_hook": ""})

# Each changed source file, with the step of its last change.
_changes = store("conduct.changes", limit = 200)

# What the last failing run of tests complained of. It is hashed, since output may hold secrets.
_complaints = journal("conduct.complaints", limit = 16384, hashed = True)

def current_step(ctx):
    """A number that grows with each run and each change of source."""
    return _record(ctx).step

def _next_step(ctx):
    _record(ctx).step += 1
    return _record(ctx).step

def _identity(run):
    return run["command"], run["kinds"], run["also"]

def add_run(ctx, command, kinds = [], also = [], outcome = "unknown", **details):
    """kinds are what the run surely checked, and also what it may have."""
    run = dict(runner = "", likely = False, shown = False, some_passed = False, names_a_test = False) | details
    run.update(command = command, kinds = kinds, also = also, outcome = outcome)
    run.update(agent = ctx.agent, step = _next_step(ctx))
    earlier = [old for old in _record(ctx).runs if _identity(old) != (command, kinds, also)]
    kept, counts = [], {}
    for candidate in reversed(earlier + [run]):
        group = str((candidate["kinds"], candidate["also"], candidate["likely"]))
        counts[group] = counts.get(group, 0) + 1
        if counts[group] <= _RUNS_KEPT:
            kept.insert(0, candidate)
    _record(ctx).runs = kept

def set_complaints(ctx, complaints):
    _complaints(ctx).clear()
    _complaints(ctx).append(complaints)

def complained_of(ctx, name):
    """Whether the last failing run of tests named this."""
    return _complaints(ctx).contains(name)

def add_change(ctx, path):
    _changes(ctx).put(path, _next_step(ctx))

def forget_change(ctx, path):
    _changes(ctx).delete(path)

def set_failed_hook(ctx, command):
    if _record(ctx).failed_hook != command:
        _record(ctx).failed_hook = command

def failed_hook(ctx):
    """The command that a git hook last stopped, or "" if none did or a later one went through."""
    return _record(ctx).failed_hook

def check_runs(ctx):
    """The latest runs, oldest first."""
    return [struct(**run) for run in _record(ctx).runs]

def last_check(ctx, kind):
    """The last run that surely was of that kind, or None."""
    runs = [run for run in _record(ctx).runs if kind in run["kinds"]]
    return struct(**runs[-1]) if runs else None

def changed_since(ctx, run, until = None):
    """The source files that bear on a run and were changed after it, and before the run until if one is given."""
    suffixes = (tables.get("runner", run.runner) or {}).get("sources")
    later = [path for path, step in _changes(ctx).items() if step > run.step and (not until or step < until.step)]
    return [path for path in later if not suffixes or path.rpartition(".")[2].lower() in suffixes]
