"""The record's checks: which tests, builds and linters ran in this session, how they ended, and what changed since."""

load("//base/record.star", "add_step", "drop_step", "session_steps")

_is_as_at = lazy("//conduct/checks/versions.star", "is_as_at")

RUNS_KEPT = 4  # of each kind

_DETAILS = dict(
    runner = "",
    reader = "",  # the row whose output a task runner printed
    likely = False,
    shown = False,
    some_passed = False,
    names_a_test = False,
    counts = [],  # of the tests that passed, in each summary
    only = None,  # if it ran a part of the tests: the paths that it named, or none where it picked by name
    unread = None,  # of a run in the background, until its result comes
)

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
    run = _DETAILS | details
    run.update(command = command, kinds = kinds, also = also, outcome = outcome)

    # A pass outlives a later failure of the same command, whose cause may be taken back.
    pass_key, other_key = json.encode([command, kinds, also, "passed"]), json.encode([command, kinds, also])
    key, earlier = pass_key if outcome == "passed" else other_key, session_steps(ctx, "check")
    replaced = [old for old in earlier if old["key"] in (key, other_key)]
    alike = [old for old in earlier if old not in replaced and _group(old) == _group(run)]
    for old in alike[:1 - RUNS_KEPT] + replaced:
        drop_step(ctx, "check", old)
    add_step(ctx, "check", key = key, **run)

def settle_run(ctx, run, **details):
    """Adds what has since been learnt of a run, which keeps its place among the changes."""
    add_step(ctx, "check", key = run.key, step = run.step, **details)

def set_complaints(ctx, complaints):
    _complaints(ctx).clear()
    _complaints(ctx).append(complaints)

def complained_of(ctx, name):
    """Whether the last failing run of tests named this."""
    return _complaints(ctx).contains(name)

def set_failed_hook(ctx, command):
    if failed_hook(ctx) != command:
        add_step(ctx, "hook", key = "last", failed = command)

def failed_hook(ctx):
    """The command that a git hook last stopped, or "" if none did or a later one went through."""
    return "".join([step["failed"] for step in session_steps(ctx, "hook")])

def check_runs(ctx):
    """The latest runs, oldest first."""
    runs = [struct(**(_DETAILS | {"step": run["number"]} | run)) for run in session_steps(ctx, "check")]
    return sorted(runs, key = lambda run: run.step)

def last_check(ctx, kind):
    """The last run that surely was of that kind, or None."""
    runs = [run for run in check_runs(ctx) if kind in run.kinds]
    return runs[-1] if runs else None

def changed_since(ctx, run, until = None):
    """The source files that bear on a run and were changed after it, and before the run until if one is given."""
    suffixes = (tables.get("runner", run.reader or run.runner) or {}).get("sources")
    later = [path for path, step in _changes(ctx) if step > run.step and (not until or step < until.step)]
    bearing = [path for path in later if not suffixes or path.rpartition(".")[2].lower() in suffixes]
    return bearing if until else [path for path in bearing if not _is_as_at(ctx, path, run.step)]

def standing_runs(ctx):
    """The latest runs, without the failures of a trial that was taken back, such as a deliberate break or a stash."""
    runs = check_runs(ctx)
    moves = [step["number"] for step in session_steps(ctx, "deed") if step["key"] == "checkout"]

    def is_taken_back(failed):
        earlier = [run for run in runs if run.step < failed.step and run.kinds == failed.kinds]
        passes = [run for run in earlier if run.outcome == "passed"]
        is_gone = passes and (moves and moves[0] > failed.step or changed_since(ctx, failed))
        return is_gone and not changed_since(ctx, passes[-1])

    return [run for run in runs if run.outcome != "failed" or not is_taken_back(run)]
