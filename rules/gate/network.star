"""Where an HTTP request goes, and whether it carries anything."""

_CHANGING = "post|put|patch|delete"
_METHODS = "get|head|options|" + _CHANGING

def urls(command, operands):
    named = command.options.values(command.spec.get("url", "--url"))
    words = [word for word in operands if not shell.like(_METHODS, word) and not (word.isdigit() and len(word) < 7)]
    return named + (words if command.spec.get("many_urls") else words[:0 if named else 1])

def leaves_machine(ctx, command, operands):
    """Code often holds a path or an unknown base, which tells nothing; a command's unknown URL counts."""
    if command.options.has(command.spec.get("local_flags")):
        return False
    found = urls(command, operands)
    if command.dialect not in ("posix", "powershell", "cmd"):
        found = [url for url in found if shell.like("http://*|https://*", url) and not host_of(url).startswith("${")]
    elif not found:
        return True
    return any([is_elsewhere(ctx, url) for url in found])

def is_elsewhere(ctx, url):
    return not _loopback(ctx, host_of(url))

def host_of(url):
    scheme, marked, rest = url.partition("://")
    authority = (rest if marked and "/" not in scheme else url).replace("?", "/").replace("#", "/").partition("/")[0]
    host = authority.rpartition("@")[2]
    if host.startswith("["):
        return host[1:].partition("]")[0]
    return host.partition(":")[0].rstrip(".")

def _loopback(ctx, host):
    """HTTPie reads ":3000" as localhost, so no host at all is loopback too."""
    in_loopback_net = host.startswith("127.") and host.replace(".", "").isdigit()
    return not host or in_loopback_net or shell.like(ctx.settings.risk.loopback, host)

def has_body(_ctx, command, operands):
    """HTTPie sends data when given a method that does, a data item or input."""
    if operands and shell.like(_METHODS, operands[0]):
        return not shell.like("get|head|options", operands[0])
    items = [item for item in operands[1:] if re.test(r"^[^:=@]+(:=|=[^=]|=$|@)", item)]
    return bool(items) or command.piped_in or any([r.op == "<" for r in command.redirects])

def sends(_ctx, command, operands):
    """A call such as fetch or urlopen sends data when it has a body or a method that does."""
    options = command.options
    if options.has("--data --body --json") or shell.like(_CHANGING, operands[:1] + options.values("--method")):
        return True
    return command.program == "urlopen" and len(operands) > 1

def powershell_method(_ctx, command, _operands):
    """In Windows PowerShell, curl and wget are Invoke-WebRequest."""
    argv = command.argv
    return any([word.lower() == "-method" and shell.like(_CHANGING, argv[i + 1]) for i, word in enumerate(argv[:-1])])

def copies_away(ctx, _command, operands):
    """Whether the last operand is on another machine, as in host:path."""
    target = operands[-1] if len(operands) > 1 else ""
    is_remote = ":" in target[2:].partition("/")[0]
    return is_remote and is_elsewhere(ctx, target)
