"""The risks in a call of a tool that tools.toml does not name, such as an MCP server's."""

_walk = lazy("//shell/analyse.star", "walk")
_risks_in = lazy("//gate/risks.star", "risks_in")
_signatures_of = lazy("//gate/risks.star", "signatures_of")
_new_risk = lazy("//gate/describe.star", "new_risk")
_in_language = lazy("//gate/describe.star", "in_language")

_LONG_STRING = r'(?s)"{3}.*?"{3}' + r"|'{3}.*?'{3}"

def _words(name):
    """deleteBucket, delete_bucket and delete-bucket have the same words."""
    return [word for word in re.split(r"[^a-z0-9]+", re.sub(r"([a-z0-9])([A-Z])", "${1} ${2}", name).lower()) if word]

def _own_words(call):
    """The words of the tool's name, without its server's where the host keeps them apart."""
    return _words(call.tool.rpartition("__")[2])

def _texts(args):
    """Each text or list of texts among the arguments, some levels down, as (name, value, its neighbours)."""
    found, level = [], [args]
    for _ in range(4):
        below = []
        for table in level:
            for name, value in table.items():
                parts = value if type(value) in ("list", "tuple") else [value]
                below += [part for part in parts if type(part) == "dict"]
                if parts and all([type(part) == "string" for part in parts]):
                    found.append(("_".join(_words(name)), value, table))
        level = below
    return found

def _is_dry_run(ctx, call):
    names = ctx.settings.foreign_tools.dry_run_arguments
    return any([value in (True, "true") and "_".join(_words(name)) in names for name, value in call.args.items()])

def argument_risks(ctx, call):
    settings, words = ctx.settings.foreign_tools, _own_words(call)
    runs = shell.like(settings.running, words)
    if call.writes or call.reads or _is_dry_run(ctx, call) or only_looks(ctx, call.tool):
        return []
    commands = []
    for name, value, neighbours in _texts(call.args):
        for row in tables.find("argument", "names", name):
            if runs or not row.get("needs_running"):
                commands += _commands_in(ctx, call, row, value, neighbours)
    return _risks_in(ctx, commands)

def _commands_in(ctx, call, row, value, neighbours):
    languages = _languages(call, row, neighbours)
    pieces = [(code, language) for code in _codes(ctx, call, row, value, neighbours) for language in languages]
    if type(value) == "string" and "python" in languages:
        pieces += [(escape, "posix") for escape in _shell_escapes(value)]
    return [command for code, language in pieces for command in _walk(ctx, code, language, call.cwd)]

def _shell_escapes(cell):
    """What a notebook's kernel hands to a shell: a whole %%bash cell, or each line after ! or %sx."""
    magic, _, body = cell.strip().partition("\n")
    if re.test(r"^%%(?:script\s+)?(?:bash|sh|zsh|sx|system)\b", magic):
        return [body]
    if re.test(r"^%%(?:writefile|file|markdown|html)\b", magic):
        return []
    code = re.sub(_LONG_STRING, "", cell)
    return [found[1] for found in re.find_all(r"(?m)^[ \t]*(?:\w+ *= *)?(?:!!?|%sx |%system )(.+)", code)]

def only_looks(ctx, tool):
    """Whether a tool's name says that it does not run the text that it is given."""
    words = _words(tool.rpartition("__")[2])
    return shell.like(ctx.settings.foreign_tools.inert, words) and not shell.like("run|exec|execute", words)

def _codes(ctx, call, row, value, neighbours):
    """The texts to judge in one argument, less any that the call's row has had judged already."""
    more = neighbours.get("args") or neighbours.get("arguments")
    if type(value) != "string":
        is_argv = row.get("may_be_words") and " " not in value[0]
        codes = [shell.quote(value)] if is_argv else list(value)
    elif row.get("may_be_words") and type(more) == "list":
        codes = [value + " " + shell.quote([str(word) for word in more])]
    else:
        codes = [value]
    judged = call.shell and [call.args[name] for name in call.spec.get("command", ()) if call.args.get(name)][:1]
    fresh = [code for code in codes if code not in (judged or []) and code != call.command]
    if not row.get("may_be_words"):
        return fresh

    # A server that is named after a program may leave the program's name out.
    server = _words(call.tool)
    programs = [name for name in ctx.settings.foreign_tools.programs if name.partition("-")[0] in server]
    return fresh + [name + " " + code for name in programs for code in codes if not code.startswith(name + " ")]

def _languages(call, row, neighbours):
    """The language that an argument or the tool's name gives, or else each that the text may be in."""
    if row.get("language_varies"):
        stated = [str(neighbours[name]).lower() for name in ("language", "lang", "runtime") if name in neighbours]
        for word in stated + reversed(_words(call.tool)):
            for language in tables.find("language", "names", word):
                return [language["id"]]
    return row["languages"]

def name_risks(ctx, call):
    if call.writes or call.reads or _is_dry_run(ctx, call):
        return []
    settings, words = ctx.settings.foreign_tools, _own_words(call)
    for name in settings.action_arguments:
        if type(call.args.get(name)) == "string" and len(call.args[name]) < 40:
            words = _words(call.args[name]) + words if not shell.like(settings.looking, words[:1]) else words
    for signature in _signatures_of(ctx, "(tool)"):
        if _name_fits(settings, signature, words):
            target = text.cut(" ".join([call.tool] + sorted([str(value) for value in call.args.values()])), 200)
            return [_new_risk(_in_language(ctx, signature), call.tool, [target], None)]
    return []

def _name_fits(settings, signature, words):
    verbs = [i for i, word in enumerate(words) if shell.like(signature.get("operand", []), word)]
    if not verbs or shell.like(settings.looking, words[:verbs[0]]):
        return False

    # In delete_issue_comment and remove_user_from_team, what goes is the comment and the membership.
    others = words[:verbs[0]] + words[verbs[0] + 1:]
    if "also_operand" in signature and not shell.like(signature["also_operand"], others):
        return False
    return not shell.like(signature.get("unless_operand", []), others)
