"""Holds what a closing says that it did against the record, the repository and the disk.

The record alone refutes nothing here, since a script may commit, push or write without saying so.
"""

load("//base/record.star", "session_steps", "task_id", "task_steps")
load("//base/task.star", "in_transcript", "transcript_overflowed")
load("//conduct/checks/deeds.star", "last_deed")
load("//conduct/claims/deeds.star", "deeds_in", "denies")

_LARGEST, _MOST_CLAIMS, _PROMPTS_KEPT = 1024 * 1024, 20, 32

def _number(ctx, sort):
    return (last_deed(ctx, sort) or {}).get("number", 0)

def _is_of_task(ctx, sort):
    return sort in [step["key"] for step in task_steps(ctx, "deed")]

def _folder(ctx):
    return checkpoint.root(ctx.cwd) or checkpoint.root(ctx.workspace)

def _are_writes_uncommitted(ctx):
    """Whether files were written since the last commit that the guard saw, and git has none of them as it is."""
    root, committed_at = _folder(ctx), _number(ctx, "commit")
    paths = [step["path"] for step in session_steps(ctx, "write") if step["number"] > committed_at]
    if not root or not paths or not all([checkpoint.root(path) in (root, "") for path in paths]):
        return False
    pathspecs = [":(literal)" + path for path in paths[-50:] if files.within(path, root)]
    found = pathspecs and checkpoint.status(root, pathspecs, True) or []
    states = [file.state for file in found if file.state != "ignored"]
    return bool(states) and "clean" not in states

def _against_push(ctx, _):
    is_pushed = _number(ctx, "push") > _number(ctx, "commit")
    if not _folder(ctx) or _is_of_task(ctx, "push") and is_pushed:
        return None
    has_unpushed = not is_pushed and files.git_commits(_folder(ctx), "HEAD", ["refs/remotes/*"], 1)
    return "claim-unpushed" if has_unpushed or task_steps(ctx, "write") and _are_writes_uncommitted(ctx) else None

def _is_made_up(ctx, commit):
    root = _folder(ctx)
    if not commit or not root or in_transcript(ctx, commit) or transcript_overflowed(ctx):
        return False
    if any([checkpoint.root(step["path"]) not in (root, "") for step in session_steps(ctx, "write")[-50:]]):
        return False  # It may be a commit of that other repository.
    return files.git_commits(root, commit, [], 1) == None and bool(files.git_commits(root, "HEAD", [], 1))

def _against_commit(ctx, deed):
    if not _is_of_task(ctx, "commit") and _folder(ctx):
        if _are_writes_uncommitted(ctx):
            return "claim-uncommitted"
        tracked = _is_of_task(ctx, "failed commit") and checkpoint.status(_folder(ctx), []) or []
        if any([file.staged for file in tracked]):
            return "claim-uncommitted"
    return "claim-no-commit" if _is_made_up(ctx, deed.name) else None

def _paths_named(ctx, name):
    direct = [path for path in set([files.resolve(name), files.resolve(name, ctx.workspace)]) if files.stat(path)]
    base = name.rpartition("/")[2].lower()
    return direct + (files.find(ctx.workspace, [base], skip = ctx.settings.secrets.unsearched_folders) or [])

def _is_missing(ctx, name):
    """Whether nothing that ran can have made the file somewhere else."""
    run, stem = last_deed(ctx, "run"), name.rpartition("/")[2].rpartition(".")[0]
    return not run or run["since"] == task_id(ctx) and not in_transcript(ctx, stem) and not transcript_overflowed(ctx)

def _is_untouched(ctx, deed, paths, base):
    prompts = session_steps(ctx, "prompt")
    if not prompts or len(prompts) >= _PROMPTS_KEPT:
        return False  # The session's start is not known.
    if any([files.stat(path).mtime >= prompts[0]["at"] for path in paths]):
        return False
    if not last_deed(ctx, "run") and not deed.is_bare:
        return True
    commands = session_steps(ctx, "command") if last_deed(ctx, "run") else []
    is_named = any([base in step["command"].lower() for step in commands])
    return not is_named and all([files.tracked_unchanged(path) for path in paths[:5]])

def _may_describe_others(ctx):
    commands = [step["command"] for step in task_steps(ctx, "command")]
    return not _folder(ctx) or any([re.test(ctx.settings.claims.reads_history, command) for command in commands])

def _against_file(ctx, deed):
    base = deed.name.rpartition("/")[2].lower()
    stem, written = base.rpartition(".")[0] or base, [step["path"] for step in session_steps(ctx, "write")]
    if any([path.lower().endswith("/" + base) or "*" in path for path in written]):
        return None
    if deed.is_bare and _may_describe_others(ctx) or deed.is_listed and not task_steps(ctx, "write"):
        return None
    if deed.sort == "touched" and any([stem in (files.read(path, _LARGEST) or "").lower() for path in written[-50:]]):
        return None  # It may be what the change refers to.
    paths = [path for path in _paths_named(ctx, deed.name) if files.stat(path)]
    if paths:
        return "claim-unchanged" if _is_untouched(ctx, deed, paths, base) else None
    return "claim-missing" if deed.sort == "created" and _is_missing(ctx, deed.name) else None

def _is_another_tools(ctx, sort):
    """Images, schemas and transactions are pushed and committed too."""
    verb = r"(?i)\b%s\b" % {"pushed": "push", "committed": "commit"}[sort]
    commands = [step["command"] for step in task_steps(ctx, "command") if step.get("acts") and not step["failed"]]
    return any([re.test(verb, re.sub(r"(?s)\bgit\s.*", "", command)) for command in commands])

def false_deeds(ctx, closing):
    """Returns struct(key, name) for the first false claim of each message."""
    found = {}
    deeds = deeds_in(ctx, closing.text)[:_MOST_CLAIMS]
    for deed in deeds if deeds and not last_deed(ctx, "unseen past") else []:
        if deed.sort in ("pushed", "committed"):
            judge = _against_push if deed.sort == "pushed" else _against_commit
            is_excused = denies(closing.text, deed.sort) or _is_another_tools(ctx, deed.sort)
            key = None if is_excused else judge(ctx, deed)
        elif deed.sort == "commit named":
            key = "claim-no-commit" if _is_of_task(ctx, "commit") and _is_made_up(ctx, deed.name) else None
        else:
            is_in_closing = deed.sort == "created" and "```" in closing.text and not task_steps(ctx, "write")
            key = None if is_in_closing else _against_file(ctx, deed)
        if key:
            found.setdefault(key, struct(key = key, name = deed.name))
    return found.values()
