"""Describes a call to the checkpoint module: where it works, what it names, and what it destroys."""

load(
    "//undo/targets.star",
    "commands_of",
    "destroying",
    "guess_paths",
    "is_hidden",
    "is_scratch",
    "moves_of",
    "targets_of",
)

_tell_once = lazy("//base/notices.star", "tell_once")
_redact = lazy("//base/redact.star", "redact")
_check_of = lazy("//conduct/checks/runners.star", "check_of")
_risks = lazy("//gate/risks.star", "risks")
_copied_onto = lazy("//undo/copies.star", "copied_onto")
_sweep_of = lazy("//undo/copies.star", "sweep_of")
_is_made_again = lazy("//undo/expendable.star", "is_made_again")
_lost_paths = lazy("//undo/risks.star", "lost_paths")
_git_folder = lazy("//undo/risks.star", "git_folder")
_gap_words = lazy("//undo/words.star", "gap_words")
_left_words = lazy("//undo/words.star", "left_words")

_MOST_SCRIPTS, _SCRIPT_BYTES = 4, 1 << 16
_GIT_SPARING_FILES = ("add", "branch", "clone", "commit", "fetch", "gc", "push", "remote", "tag")

def _roots(ctx, call):
    """The workspace, and the other checkouts that the call runs in."""
    folders = [call.cwd]
    for command in commands_of(call):
        if command.activity in ("mutates", "runs"):
            folders.append(_git_folder(command) if command.name == "git" and command.options.has("-C") else command.cwd)
    elsewhere = [folder for folder in set(folders) if folder not in ("", ctx.workspace) and shell.known(folder)]
    roots = set([checkpoint.root(files.resolve(folder)) for folder in elsewhere])
    others = [root for root in roots if root not in ("", ctx.user_home) and not files.within(ctx.workspace, root)]
    return [ctx.workspace] + others[:ctx.settings.undo.other_checkouts]

def _leaves_a_job(call):
    if call.args.get("run_in_background") or call.args.get("is_background"):
        return True
    words = call.command.split() if "&" in call.command else []
    return any([word.endswith("&") and not word.endswith(("&&", "|&")) for word in words])

def _check_kinds(ctx, command):
    """What a command tests, builds or lints, or [] if it may rewrite the sources."""
    check = tables.find("runner", "program", command.name) and _check_of(ctx, command)
    words = [word for part in [command] + command.inner for word in part.argv]
    return check.kinds if check and not shell.like(ctx.settings.undo.rewriting_words, words) else []

def _reach(ctx, call):
    """A call that only tests or builds has no cause to edit the sources, so the person may have."""
    kinds = [_check_kinds(ctx, command) for command in call.commands if _is_opaque(command)]
    if not kinds or [] in kinds:
        return "any"
    return "test" if all(["test" in some for some in kinds]) else "build"

def _is_opaque(command):
    """Whether the rules cannot tell all that a command changes."""
    return command.activity == "runs" or command.activity == "mutates" and not command.writes

def _changes_unnamed_files(ctx, command):
    if command.name == "git":
        return command.activity == "mutates" and command.subcommand not in _GIT_SPARING_FILES
    unpacks = command.activity == "mutates" and shell.like(ctx.settings.undo.unpackers, command.name)
    return unpacks or command.name == "patch"

def _program(ctx, call):
    """The text in which to look for the names of the files that change. The person may have saved the others."""
    if call.delegates or call.delegated or any([_changes_unnamed_files(ctx, command) for command in call.commands]):
        return ""
    if not call.shell:
        return text.cut(str(call.args), _SCRIPT_BYTES)
    running = [command for command in call.commands if _is_opaque(command)]
    paths = [shell.join(c.cwd, word) for c in running[:_MOST_SCRIPTS] for word in c.argv[:3]]
    scripts = [files.read(path, _SCRIPT_BYTES) or "" for path in set(paths) if shell.known(path)]
    return "\n".join([call.command] + scripts)

def _spares_git(call, reach):
    """Whether a commit that is made meanwhile must be someone else's."""
    commands = commands_of(call)
    if not call.shell or any([c.name == "git" for c in commands]) or ".git" in call.command:
        return False
    return reach != "any" or not any([_is_opaque(command) for command in commands])

def _data_files(ctx, command):
    """A database that a program is given, with its journals."""
    words = [word for word in command.argv[1:] if shell.like(ctx.settings.undo.data_files, word) and shell.known(word)]
    if command.activity not in ("mutates", "runs") or not shell.known(command.cwd):
        return []
    paths = [files.resolve(word, command.cwd) for word in words]
    return [path + suffix for path in paths if files.stat(path) for suffix in ("", "-wal", "-shm")]

def _add_writes(ctx, call, command, found):
    writes = command.writes if command else call.writes
    doomed = set([(write.path, write.how) for write in destroying(writes, command)])
    for write in writes:
        _add_write(ctx, call, command, write, (write.path, write.how) in doomed, found)

def _add_write(ctx, call, command, write, destroys, found):
    is_known = shell.known(write.path) or not command
    paths = targets_of(ctx, call, write) if is_known else None
    if paths != None:
        found["guessed" if is_hidden(ctx, call, write.path) and len(paths) > 1 else "paths"] += paths
    elif write.how != "meta" and "${mktemp." not in write.path and "${$}" not in write.path:
        is_redirect = command and write.how != "delete" and not command.spec.get("writes")
        paths = guess_paths(ctx, call, command, write.path) if command else None
        if paths == None:
            paths = [] if is_redirect or not destroys else _sweep_of(ctx, call, command, write.path)
        found["guessed"] += paths
    else:
        return

    # What a build or a test clears away, it makes again.
    if destroys and not (command and command.owner and _check_kinds(ctx, command.owner)):
        found["destroys"] += paths
    if write.how in ("delete", "move"):
        found["unlinks"] += paths

def _add_command(ctx, call, command, found):
    found["guessed"] += _data_files(ctx, command)
    found["moves"] |= moves_of(command.writes)
    copied = _copied_onto(ctx, call, command) if command.name in ("cp", "rsync") else None
    if copied:
        found["paths"] += copied.files
        found["guessed"] += copied.folders
        found["destroys"] += copied.destroyed
        return
    if command.activity == "mutates" and shell.like(ctx.settings.undo.unpackers, command.name):
        folders = [write.path for write in command.writes if shell.known(write.path)]
        outside = [path for path in folders if not files.within(path, ctx.workspace)]
        found["guessed"] += [path for path in outside if not is_scratch(ctx, path)]
    _add_writes(ctx, call, command, found)

def broad_call(ctx, call):
    """More of the dict for checkpoint.begin."""
    found = {"paths": [], "guessed": [], "unlinks": [], "destroys": [], "moves": {}}
    for command in commands_of(call):
        _add_command(ctx, call, command, found)
    if not call.shell:
        found["moves"] = moves_of(call.writes)
        _add_writes(ctx, call, None, found)
    elif any([f.get("signature") for f in ctx.findings]):
        lost = [path for risk in _risks(ctx, call) for path in _lost_paths(ctx, call, risk) or []]
        for name in ("paths", "unlinks", "destroys"):
            found[name] += lost
        if "regenerable" in [f.get("basis") for f in ctx.findings]:
            found["destroys"] = [path for path in found["destroys"] if not _is_made_again(ctx, path)]
    if call.shell:
        found["title"] = call.tool if call.delegated else _redact(call.target)
    if call.shell or not call.writes:
        found |= {"roots": _roots(ctx, call), "reach": _reach(ctx, call), "leaves_job": _leaves_a_job(call)}
        found |= {"program": _program(ctx, call), "spares_git": _spares_git(call, found["reach"])}
    found["deletes"] = bool(call.writes) and all([write.how == "delete" for write in call.writes])
    return found

def report(ctx, call, begun):
    """Tells the person, once in a session, what an undo will not cover."""
    for gap in [gap for gap in begun.gaps if gap.path == ctx.workspace]:
        notice = _gap_words(ctx, gap)
        if _tell_once(ctx, notice, key = "no-checkpoint" + gap.path):
            ctx.audit("checkpoint-skipped", evidence = notice)
    if begun.problem:
        _tell_once(ctx, ctx.say("not-saved", what = begun.problem), key = "not-saved")
        return
    named = [write.path for write in call.writes]
    left = [gap for gap in begun.gaps if gap.path != ctx.workspace and gap.why != "worktree"]

    # A large file that no call names is spoken of only if it changes.
    left = [gap for gap in left if gap.why != "large" or gap.path in named]
    if left and _tell_once(ctx, ctx.say("not-saved", what = _left_words(ctx, left)), key = "not-saved" + left[0].why):
        ctx.audit("checkpoint-skipped", evidence = _left_words(ctx, left))
