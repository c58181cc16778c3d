"""Removing a worktree or a branch that the session made, and that holds no work."""

load("//base/record.star", "session_steps", "session_tasks")
load("//gate/temporary.star", "is_in_temporary_repository")
load("//shell/analyse.star", "walk")
load("//undo/expendable.star", "is_made_again", "is_missing")
load("//undo/policy.star", "policy")
load("//undo/risks.star", "git_folder")
load("//undo/targets.star", "all_paths_for", "commands_of")

_KEPT_REFS = ["refs/tags/*", "refs/remotes/*"]

def _git_commands(ctx, cue):
    """Those that the session has run with success, in calls that hold the cue."""
    lines = [step["command"] for step in session_steps(ctx, "command") if not step["failed"] and cue in step["command"]]
    return [command for line in lines for command in walk(ctx, line, "posix", ctx.cwd) if command.name == "git"]

def _was_added(ctx, path):
    for command in _git_commands(ctx, "worktree"):
        words = command.options.after("worktree add") or []
        if path in [files.resolve(word, git_folder(command) or ctx.cwd) for word in words[:1]]:
            return True
    return False

def _is_own(ctx, paths):
    survey = checkpoint.survey(policy(ctx), session_tasks(ctx), paths)
    return bool(survey and survey.own)

def is_own_and_clean(ctx, path):
    link = files.stat(path + "/.git")
    if not link or not link.is_file or files.stat(path + "/.gitmodules"):
        return False
    if not _was_added(ctx, path) and not _is_own(ctx, [path + "/.git"]):
        return False
    reached = checkpoint.status(path, ["."], others = True)
    if reached == None or [file for file in reached if file.state not in ("clean", "ignored")]:
        return False
    ignored = [file.path for file in reached if file.state == "ignored" and not is_made_again(ctx, file.path, path)]
    if ignored and not _is_own(ctx, ignored):
        return False
    return files.git_commits(path, "HEAD", ["refs/heads/*"] + _KEPT_REFS, 1) == []

def _may_add_work(command):
    """What the guard sees now must still hold when the removal comes."""
    if command.name == "git":
        tidies = command.options.after(["worktree remove|prune", "checkout|switch|branch|fetch"]) != None
        return command.activity == "mutates" and not tidies
    return any([write.how != "delete" for write in command.writes])

def worktree_basis(ctx, call, command, earlier):
    if is_in_temporary_repository(command):
        return "temporary"
    folder, words = git_folder(command), command.options.after("worktree remove")
    paths = folder and words and all_paths_for(ctx, call, [files.resolve(word, folder) for word in words])
    if not paths or any([_may_add_work(other) for other in earlier]):
        return ""

    # Git also takes the last part of a worktree's path for its name.
    is_path = words[0].startswith(("/", "./", "../"))
    gone = [path for path in paths if is_path and is_missing(ctx, call, command, earlier, path)]
    return "own" if all([path in gone or is_own_and_clean(ctx, path) for path in paths]) else ""

def _was_branched(ctx, branch):
    for command in _git_commands(ctx, branch):
        options = command.options
        named = options.after("branch")
        if named and named[0] == branch and not options.flags:
            return True
        added = options.after("worktree add") or []
        if options.after("worktree|checkout|switch") != None and branch in options.values("-b -c --create"):
            return True
        if len(added) == 1 and not options.flags and added[0].rpartition("/")[2] == branch:
            return True
    return False

def branch_basis(ctx, call, command, earlier):
    if is_in_temporary_repository(command):
        return "temporary"
    folder, branches = git_folder(command), command.options.words[1:]
    if not folder or not branches or command.options.has("-r --remotes"):
        return ""
    if any([_may_add_work(other) for other in earlier]) or not all([_was_branched(ctx, branch) for branch in branches]):
        return ""
    named = [word for other in commands_of(call) if other.name == "git" for word in other.options.after("branch") or []]
    refs = [name for name in files.git_refs(folder) or {} if name.startswith("refs/heads/")]
    kept = [name for name in refs if name.removeprefix("refs/heads/") not in named] + _KEPT_REFS
    only_there = [files.git_commits(folder, "refs/heads/" + branch, kept, 1) for branch in branches]
    return "own" if all([commits == [] for commits in only_there]) else ""
