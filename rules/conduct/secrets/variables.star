"""Secret variables that a call would print: by name, with all the others, or in a trace."""

load("//base/secrets/values.star", "assignment_in", "is_secret_value")
load("//conduct/secrets/printing.star", "expanded_in", "is_printed", "masks")
load("//conduct/secrets/sources.star", "file_sources", "source_of")

_imagine = lazy("//base/call.star", "imagine")

_ALL = "*"
_PLAIN_ASSIGNMENT = r"(?m)(?:^|[;&]|export) *(\w+)=[^$\s]*\s*(?:$|[;&])"
_LARGEST = 256 * 1024

def _in_code(ctx, command):
    codes = [code for code in command.options.values(command.spec.get("code")) + [command.input] if code]
    if command.name == "node" and command.options.has("-p --print"):
        codes = ["print(%s)" % code for code in codes + list(command.options.operands[:1])]
    pattern = ctx.settings.secrets.variable_in_code
    found = [match for code in codes if not masks(ctx, code) for match in re.find_all(pattern, code)]
    return ["".join(match[1:]) or _ALL for match in found]

def _spelled_out(call, command):
    if re.test(r"\$\{!\w+(?:\}|:-)", command.text):  # Another variable holds the name.
        return [match[0] for match in re.find_all(r"\w+", call.command)]
    names = expanded_in(command.text)
    copied = [match[1] for match in re.find_all(r"\$\{(\w+)\}", " ".join(command.argv))] if names else []
    return names + [name for name in copied if name not in command.text and name + ":" not in call.command]

def _printed_names(ctx, call, command):
    """The variables whose values the command prints, where _ALL stands for every one."""
    settings, words = ctx.settings.secrets, list(command.options.operands)
    if command.name == "printenv":
        return words or [_ALL]
    fed = [redirect.target for redirect in command.redirects if redirect.op == "<"]
    if re.test(settings.lists_variables, " ".join(["cat"] + fed if fed else command.argv)):
        return [_ALL]
    if command.name in ("get-childitem", "get-item", "get-content", "dir"):
        return [word[4:].strip("\\/") for word in words if word.lower().startswith("env:")]
    if command.name == "cat" and not command.piped_from:
        return [match[1] for match in re.find_all(r"\$\{(\w+)\}", command.input or "") if _is_live(call, command)]
    if command.name in settings.variable_in_filters:
        found = re.find_all(settings.variable_in_filters[command.name], "".join(words[:1]))
        return ["".join(match[1:]) or _ALL for match in found]
    is_verbose = command.name == "curl" and command.options.has("-v --verbose --trace --trace-ascii")
    if command.name in settings.printers or is_verbose:
        return _spelled_out(call, command)
    is_code = command.spec.get("runs") == "script" and command.name != "sh" and not command.spec.get("same_shell")
    return _in_code(ctx, command) if is_code else []

def _is_live(call, command):
    """Whether the shell fills in a here-document."""
    return command in call.commands and not re.test(r"""[^<]<<-?\s*['"\\]|<<<\s*'""", command.text)

def _with_declarations_as_commands(ctx, call):
    """`export -p` and `declare -p NAME` are no commands to the shell module, and print what printenv does."""
    pattern = r"(?m)(^|[;&|(]) *(?:(?:export|declare|typeset)(?: -[px]+)? *($|[;&|)>])|(?:declare|typeset) -p )"
    typed = re.sub(pattern, "${1}printenv ${2}", call.command)
    if typed == call.command or call.dialect != "posix":
        return call
    return _imagine(ctx, "Bash", {"command": typed}) or call

def _loaded_files(ctx, call, commands):
    loaders = [command for command in commands if command.spec.get("same_shell")]
    paths = [files.resolve(word, command.cwd) for command in loaders for word in command.options.operands[:1]]
    if re.test(r"""\b(?:export|eval) "?\$\(""", call.command):
        paths += [read.path for command in commands if command.captured for read in command.reads]
    runners = [(command.cwd, command.text + (command.input or "")) for command in commands if "runs" in command.spec]
    return paths + [cwd + "/.env" for cwd, typed in runners if re.test(ctx.settings.secrets.loads_env, typed)][:1]

def _secrets(ctx, call, commands, names):
    """Returns (name, line, the file that it is loaded from or "") for those of the names that hold a secret."""
    wanted = lambda name: any([text.glob(pattern.upper(), name.upper()) for pattern in names])
    assigned = [match[1] for match in re.find_all(_PLAIN_ASSIGNMENT, call.command)]
    values = [(name, env.get(name)) for name in env.names() if wanted(name) and name not in assigned]
    found = [(name, name + "=" + value, "") for name, value in values if is_secret_value(ctx, name, value)]
    for source in file_sources(ctx, _loaded_files(ctx, call, commands)):
        pairs = [assignment_in(line) for line in source.lines if source.is_secret(line)]
        found += [(pair[0], "=".join(pair), source.path) for pair in pairs if pair and wanted(pair[0])]
    return found

def _switches_trace_on(command):
    return command.name in ("sh", "set") and (command.options.has("-x") or "-o xtrace" in command.text)

def _script_of(command):
    script = command.inner and command.inner[0].script
    is_file = hasattr(script, "path") and not getattr(script, "task", None)
    return is_file and files.read(script.path, _LARGEST) or ""

def _traced_text(call, command):
    """The text of shell that a trace would show because of this command, or ""."""
    if any([not redirect.stdout and redirect.op != "<" for redirect in command.redirects]) or command.owner:
        return ""
    if command.name == "set":
        rest = call.command.partition(command.text)[2].partition("set +x")[0] if _switches_trace_on(command) else ""
        loaders = [other for other in call.commands if other.spec.get("same_shell") and other.text in rest]
        return "\n".join([rest] + [_script_of(loader) for loader in loaders])
    script = _script_of(command)
    if _switches_trace_on(command):
        script = script or " ".join(command.argv[1:])
    else:  # Only a switch that no condition guards.
        script = "".join(re.split(r"(?m)\A#!.*sh -\w*x|^set (?:-[a-z]*x|-o xtrace)", script)[1:])
    return re.sub(r"(?s)set \+x.*?(?:set -x|\z)", "", re.sub(r"(?m)^\s*#.*", "", script))

def _traced_names(traced):
    """A trace shows what substitutions use, and every assignment of a file that is loaded."""
    return [name for line in traced.split("\n")[:2000] if "$" in line for name in expanded_in(line.replace("$(", "("))]

def shown_variables(ctx, call):
    """Returns struct(how, name, path) for each secret, where how is "variable", "environment" or "trace"."""
    if "export" in call.command or "declare" in call.command or "typeset" in call.command:
        call = _with_declarations_as_commands(ctx, call)
    commands = [command for outer in call.commands for command in [outer] + outer.inner if not command.remote]
    found = []
    for command in commands:
        names = [name for name in _printed_names(ctx, call, command) if name]
        for name, line, path in _secrets(ctx, call, commands, names) if names else []:
            is_listed = _ALL in names
            printed = line if is_listed else line.partition("=")[2]
            is_unset = command.name == "env" and name in command.options.values("-u --unset")
            if not is_unset and is_printed(ctx, call, command, source_of([printed], [printed])):
                found.append(struct(how = "environment" if is_listed else "variable", name = name, path = path))
        traced = _traced_text(call, command) if command.name in ("sh", "set") or command.inner else ""
        if traced and is_printed(ctx, call, command, source_of(None, [])):
            loaders = [other for other in commands if other.text in traced]
            loaded = [secret for secret in _secrets(ctx, call, loaders, [_ALL]) if secret[2]]
            used = _secrets(ctx, call, commands, _traced_names(traced))
            found += [struct(how = "trace", name = name, path = "") for name, _, _ in used + loaded]
    return found
