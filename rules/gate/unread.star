"""Whether an interpreter's code is a download, or has just been decoded."""

load("//gate/describe.star", "in_language", "new_risk")
load("//gate/network.star", "is_elsewhere", "leaves_machine")
load("//shell/fetched.star", "decodes")
load("//shell/lineage.star", "earlier", "upstream")

_INPUT = "-|/dev/stdin|/dev/fd/*|/proc/self/fd/*"

# Calls in code.
_FETCHING = r"\b(urlopen|fetch|(requests|httpx|axios)\.get|file_get_contents|URI\.open|HTTP\.get)\s*\(\s*(\w|.?https?:)"
_DECODING = r"""\b(b64decode|atob|base64_decode|decode_base64|decode64|fromhex)\s*\(|["']base64["']"""

def _own_code(command, operands):
    """The code or the file that it is given, or None if it runs its input."""
    spec, options = command.spec, command.options
    if command.name == "(unknown)":
        return command.argv[0]
    if options.has(spec.get("from_input")):
        return None
    given = options.values(spec.get("code")) + options.values(spec.get("module")) + operands
    return None if not given or shell.like(_INPUT, given[0]) else given[0]

def _sources(command, operands):
    """The commands whose output it may run as code."""
    code = _own_code(command, operands)
    spelled = " ".join([command.text] + [other.text for other in upstream(command)])
    captured = [other for other in earlier(command) if other.captured]
    substituted = [other for other in captured if other.text in spelled]
    if code == None:
        feeders = upstream(command)
        if command.piped_from and command.input != command.piped_from.output:
            return []  # A here-document takes the pipe's place.
        is_from_variable = any([_is_left_open(other.output) for other in feeders] + [_is_left_open(command.input)])
        return feeders + (captured if is_from_variable else substituted)
    if not _is_left_open(code):
        # What the guard could decode itself stands in the command's words.
        return [other for other in substituted if (other.output or "").strip() == " ".join(operands).strip()]
    if code != "${_}":
        return []
    if command.parent and command.parent.name == "xargs":
        return upstream(command)
    return substituted if re.test(r"[(`]", spelled) else captured if command.name != "(unknown)" else []

def _is_left_open(code):
    return code != None and re.test(r"^\s*\$\{\w+\}\s*$", code)

def runs_download(ctx, command, operands):
    if ":" in command.name and "::" not in command.name:
        return re.test(_FETCHING, command.text)
    sources = [other for other in _sources(command, operands) if "fetches" in other.spec]
    return any([leaves_machine(ctx, source, source.options.operands) for source in sources])

def runs_decoded(_ctx, command, operands):
    if ":" in command.name and "::" not in command.name:
        return re.test(_DECODING, command.text)
    return any([decodes(other) for other in _sources(command, operands)])

def fetched_risks(ctx, command, signatures):
    """The risks of running a file that the shell rules found to have been fetched."""
    path, origin = command.fetched.path, command.fetched.origin
    if origin and not is_elsewhere(ctx, origin):
        return []
    return [new_risk(in_language(ctx, signature), command.text, [path], command.script) for signature in signatures]
