"""The conditions that a signature may name in `when`.

Each takes the command and its operands after the signature's subcommand.
"""

load("//shell/paths.star", "locate")

_piped_into = lazy("//shell/lineage.star", "piped_into")
_wrappers = lazy("//shell/lineage.star", "wrappers")
leaves_machine = lazy("//gate/network.star", "leaves_machine")
has_body = lazy("//gate/network.star", "has_body")
sends = lazy("//gate/network.star", "sends")
powershell_method = lazy("//gate/network.star", "powershell_method")
all_rows = lazy("//gate/rows.star", "all_rows")
drops_column = lazy("//gate/rows.star", "drops_column")
is_statement = lazy("//gate/rows.star", "is_statement")
_checks_out_paths = lazy("//gate/checkout.star", "checks_out_paths")

def holds(ctx, name, command, operands):
    return _CONDITIONS[name](ctx, command, operands)

def _world_writable(_ctx, command, operands):
    in_code = ":" in command.name
    mode = command.options.value("-m --mode") or ""
    if not mode and (in_code or command.name == "chmod"):
        mode = "".join(operands[1:2] if in_code else operands[:1])
    mode = mode.removeprefix("0o")
    if mode.lstrip("=+").isdigit():
        return mode[-1] in "2367" and (len(mode) > 2 or not in_code)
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
    words, valued = _own_words(command), command.spec["valued"][0].split()
    return any([word == "-delete" and words[i - 1] not in valued for i, word in enumerate(words)])

def _unfiltered(_ctx, command, _operands):
    """Whether find takes every file below its roots."""
    words, filters = _own_words(command), command.spec["filters"][0].split()
    tests = [word for i, word in enumerate(words) if word in filters and words[i + 1:i + 2] != ["*"]]
    return not tests and "-type l" not in " ".join(words)

def _under_whole_find(ctx, command, _operands):
    for source in (command.parent, command.piped_from or command.parent and command.parent.piped_from):
        if source and "filters" in source.spec and _unfiltered(ctx, source, []):
            return True
    return False

def _fed_recursively(_ctx, command, _operands):
    """Whether a recursive listing feeds command, or the script block that holds it."""
    return any([other.spec.get("lists") and other.options.has("-Recurse -Depth") for other in _piped_into(command)])

def _elevated(_ctx, command, _operands):
    """sudo with a program from a virtual environment still installs only there."""
    return "env/" not in command.argv[0] and any([other.spec.get("elevates") for other in _wrappers(command)])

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

def _walks_tree(_ctx, command, operands):
    """Whether inline code that goes through a whole tree deletes what it finds."""
    names_its_file = operands and shell.known(operands[0]) or command.options.has("--self")
    if command.script or not command.owner or names_its_file:
        return False
    return any([other.spec.get("lists") and other.parent == command.parent for other in command.owner.inner])

def _no_arguments(_ctx, command, operands):
    return not operands and not [flag for flag in command.options.flags if flag != "--self"]

def _no_filter(_ctx, command, _operands):
    """Whether a call's first argument is {}, which selects every document."""
    method = command.argv[0].rpartition(".")[2]
    return command.text.replace(" ", "").partition(method + "(")[2].startswith("{}")

def _restores(_ctx, command, operands):
    return bool(operands) or command.options.has("-p --patch --pathspec-from-file")

_CONDITIONS = {
    "all-rows": all_rows,
    "beyond-process": lambda _ctx, command, _: not shell.like("process", command.options.values("-Scope")),
    "changes-account": _changes_account,
    "checks-out-paths": _checks_out_paths,
    "device": _device,
    "discovered": _discovered,
    "drops-column": drops_column,
    "elevated": _elevated,
    "fed-recursively": _fed_recursively,
    "find-deletes": _find_deletes,
    "has-body": has_body,
    "in-registry": _in_registry,
    "leaves-machine": leaves_machine,
    "named": _named,
    "no-arguments": _no_arguments,
    "no-filter": _no_filter,
    "powershell-method": powershell_method,
    "restores": _restores,
    "sends": sends,
    "statement": is_statement,
    "under-whole-find": _under_whole_find,
    "unfiltered": _unfiltered,
    "walks-tree": _walks_tree,
    "wildcard": lambda _ctx, _command, operands: "*" in "".join(operands),
    "world-writable": _world_writable,
}
