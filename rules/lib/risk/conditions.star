"""The conditions that a signature may name in `when`.

Each takes the command and its operands after the signature's subcommand.
"""

load("//lib/shell/paths.star", "locate")

leaves_machine = lazy("//lib/risk/network.star", "leaves_machine")
has_body = lazy("//lib/risk/network.star", "has_body")
all_rows = lazy("//lib/risk/rows.star", "all_rows")

def holds(ctx, name, command, operands):
    return _CONDITIONS[name](ctx, command, operands)

def _checks_out_paths(ctx, command, operands):
    """git checkout takes a branch or paths, and git itself tells them apart by looking."""
    options = command.options
    if options.dash != None and options.dash < len(operands) or options.has("--pathspec-from-file --ours --theirs -p --patch"):
        return True
    if options.dash != None or options.has("-b -B --orphan -t --track -d --detach") or len(operands) != 1:
        return len(operands) > 1 and not options.has("-b -B --orphan")
    word = operands[0]
    if shell.like(".|..|./*|../*|/*|*/|:*|.*", word) or "*" in word:
        return True
    if command.remote or not shell.known(word):
        return False
    folder = shell.join(command.cwd, "/".join(options.values("-C")) or ".")
    if files.stat(ctx.workspace + "/.git/refs/heads/" + word):
        return False
    if files.stat(shell.join(folder, word)):
        return "refs/heads/%s\n" % word not in (files.read(ctx.workspace + "/.git/packed-refs", 1 << 22) or "")
    return shell.like(ctx.settings.risk.file_names, word.rpartition("/")[2])

def _world_writable(_ctx, _command, operands):
    mode = operands[0] if operands else ""
    if mode.lstrip("=+").isdigit():
        return mode[-1] in "2367"
    return re.test(r"(^|,)[ugo]*[oa][ugoa]*([-+=][rwxXst]*)*[+=]([rxXst]*w|[ug])", mode)

def find_roots(command):
    roots = []
    for word in command.argv[1:]:
        if word.startswith("-") and word not in ("-H", "-L", "-P", "-E", "-x") or word in ("(", "!"):
            break
        if not word.startswith("-"):
            roots.append(word)
    return roots or ["."]

def _own_words(command):
    """find's words without those of the commands that it runs."""
    words, inside = [], False
    for word in command.argv:
        if inside:
            inside = word not in (";", "+")
        else:
            words.append(word)
            inside = word in command.spec["exec"]
    return words

def _find_deletes(_ctx, command, _operands):
    words = _own_words(command)
    return any([word == "-delete" and words[i - 1] not in command.spec["valued"][0].split() for i, word in enumerate(words)])

def _unfiltered(_ctx, command, _operands):
    """Whether find takes every file below its roots."""
    words = _own_words(command)
    tests = [word for i, word in enumerate(words) if word in command.spec["filters"][0].split() and words[i + 1:i + 2] != ["*"]]
    return not tests

def _under_whole_find(ctx, command, _operands):
    for source in (command.parent, command.piped_from or command.parent and command.parent.piped_from):
        if source and "filters" in source.spec and _unfiltered(ctx, source, []):
            return True
    return False

def _fed_recursively(_ctx, command, _operands):
    """Whether a recursive listing feeds command, or the script block that holds it."""
    for _ in range(32):
        command = command.piped_from
        if not command:
            break
        if command.spec.get("lists") and command.options.has("-Recurse -Depth"):
            return True
    return False

def _elevated(_ctx, command, _operands):
    """sudo with a program from a virtual environment still installs only there."""
    if "env/" in command.argv[0]:
        return False
    for _ in range(32):
        command = command.parent
        if not command or command.spec.get("elevates"):
            break
    return bool(command)

def _discovered(_ctx, _command, operands):
    """Whether the operands come from a listing, so that there is no telling how many."""
    return "${_}" in operands

def _named(_ctx, _command, operands):
    return len(operands) > 0

def _device(_ctx, command, operands):
    for word in operands:
        if shell.like(tables.get("signature", "device-write")["path"], locate(command, word) + "/"):
            return True
    return False

def _in_registry(_ctx, command, _operands):
    return shell.like("hk*:*|registry::*", command.argv[1:])

def _changes_account(_ctx, command, operands):
    """net user NAME only shows the account."""
    return len(operands) > 1 or any([flag.lower() != "/domain" for flag in command.options.flags])

def _statement(_ctx, _command, operands):
    """Tells an SQL statement from a function of the same name."""
    return len(operands) > 0 and operands[0] != "()"

_CONDITIONS = {
    "all-rows": all_rows,
    "changes-account": _changes_account,
    "checks-out-paths": _checks_out_paths,
    "device": _device,
    "discovered": _discovered,
    "elevated": _elevated,
    "fed-recursively": _fed_recursively,
    "find-deletes": _find_deletes,
    "has-body": has_body,
    "in-registry": _in_registry,
    "leaves-machine": leaves_machine,
    "named": _named,
    "no-arguments": lambda _ctx, command, operands: not operands and not command.options.flags,
    "statement": _statement,
    "under-whole-find": _under_whole_find,
    "unfiltered": _unfiltered,
    "world-writable": _world_writable,
}
