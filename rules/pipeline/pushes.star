"""What a task is seen to have pushed: in what git printed, and in git's logs of the remote branches."""

load("//base/record.star", "task_steps")
load("//base/repository.star", "git_folder", "shared_git_folder")

# The line that git prints for each ref that it has updated, made or deleted on the remote.
_UPDATE = r"(?m)^(?:[ +]*[0-9a-f]{7,}\.\.\.?[0-9a-f]{7,}|\s*\* \[new \w+\]) +\S+ -> (\S+)|^\s*- \[deleted\] +(\S+)"
_LOGGED = r"(?m)^\w+ (\w+) .* (\d+) [+-]\d+\tupdate by push$"
_LARGEST_LOG = 4 * 1024 * 1024

def _is_push(command):
    return command.name == "git" and command.subcommand == "push" and not command.options.has("--dry-run -n")

def pushed_by(ctx, call):
    """The names of the refs, or [""] for a silent push that is known to have succeeded."""
    pushes = [command for command in call.commands if _is_push(command)]
    if not pushes:
        return []

    # A fetch prints such lines too, after "From".
    reports = [re.split(r"(?m)^From ", part)[0] for part in re.split(r"(?m)^To ", call.result[-20000:])[1:]]
    lines = [re.search(_UPDATE, line) for report in reports for line in report.splitlines()]
    names = [found[1] or found[2] for found in lines if found]
    is_vouched = (tables.get("host", ctx.host) or {}).get("reports_failure") and not call.failed
    is_silent = call.commands[-1] == pushes[-1] and pushes[-1].options.has("--quiet -q") and call.status != "launched"
    return names[:20] or ([""] if is_silent and is_vouched else [])

def _pushes_in(log, since):
    """(commit, time) for each. A line has only seconds, but the file's own time is that of its last line."""
    found = files.stat(log)
    lines = files.read(log, _LARGEST_LOG) or "" if found and found.mtime >= since else ""
    pushes = re.find_all(_LOGGED, lines)
    return [(commit, found.mtime if lines.endswith(line + "\n") else int(at) * 1000) for line, commit, at in pushes]

def _spans(ctx):
    """When each command that may push was running: after the step before it, and within its time if the host says."""
    steps = sorted(task_steps(ctx, "prompt") + task_steps(ctx, "command"), key = lambda step: step["number"])
    pairs = [(before, step) for before, step in zip(steps, steps[1:]) if step.get("acts") and before["at"]]
    slack = ctx.settings.undo.result_seconds * 1000
    took = lambda step: step["ran_ms"] + slack if step["ran_ms"] else step["at"]
    return [(max(before["at"], step["at"] - took(step)), step["at"]) for before, step in pairs]

def _logged(ctx):
    """The branches to which a commit of this checkout was pushed while one of the task's commands ran.

    A script's output is no proof, since it may be a dry run, or a test that pushes to a repository of its own.
    """
    spans = _spans(ctx)
    root = spans and checkpoint.root(ctx.workspace)
    if not root:
        return []
    remotes, names = shared_git_folder(root) + "/logs/refs/remotes", []
    for log in files.find(remotes, ["*"]) or []:
        for commit, at in _pushes_in(log, spans[0][0]):
            is_in_call = any([began <= at and at <= ended for began, ended in spans])
            if is_in_call and commit in (files.read(git_folder(root) + "/logs/HEAD", _LARGEST_LOG) or commit):
                names.append(log.removeprefix(remotes + "/").partition("/")[2])
    return [name for name in names if name != "HEAD"]

def task_pushes(ctx):
    return list(set([step["to"] for step in task_steps(ctx, "push")] + _logged(ctx)))
