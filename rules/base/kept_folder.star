"""The folder of a shell that stays where its last command left it, on a host that does not report it."""

_analyse = lazy("//shell/analyse.star", "analyse")

# folder is "" for the one in which the shell started.
_shell = section("kept_folder", {"folder": "", "is_doubtful": False}, scope = "agent")

_MOVES = r"(?i)\b(cd|chdir|pushd|popd|sl|source|(set|push|pop)-location)\b|(^|[;&|\s])\.\s"
_ONLY_GOES_TO_A_FULL_PATH = r"""^\s*cd\s+["']?[/~][^;&|\n]*$"""

def kept_folder(ctx):
    """Returns where the shell is, and whether that is only a guess."""
    state = _shell(ctx)
    return state.folder or ctx.cwd, state.is_doubtful

def forget_folder(ctx):
    _shell.reset(ctx)

def follow_shell(ctx, call):
    """Notes where a command that has run leaves the shell."""
    if tables.get("host", ctx.host)["shell_reset"] in call.result[-400:]:
        forget_folder(ctx)
        return
    state = _shell(ctx)
    if call.failed and call.exit_code == None:  # It was either refused, or broken off with its shell.
        state.is_doubtful = state.is_doubtful or state.folder != ""
        return
    if not re.test(_MOVES, call.command):
        return
    after = _analyse(ctx, call.command + "\npwd", call.dialect, call.cwd).commands
    folder = after[-1].cwd if after and after[-1].program == "pwd" else None
    found = folder and shell.known(folder) and files.stat(folder)
    is_there = bool(found) and found.is_dir
    if is_there:
        state.folder = files.resolve(folder)

    # What fails may or may not have got as far as its cd.
    is_plain = len(call.commands) == 1 or re.test(r"^\s*cd\s", call.command) and len(set([c.cwd for c in after])) <= 2
    if not folder or not shell.known(folder) or not is_plain and (call.failed or not is_there or _branches(call)):
        state.is_doubtful = True
    elif is_there and re.test(_ONLY_GOES_TO_A_FULL_PATH, call.command):
        state.is_doubtful = False

def _branches(call):
    return re.test(r"(?s)\|\||\b(if|case|while|for)\b|&&\s*cd\b.*[;\n]\s*\S", call.command)
