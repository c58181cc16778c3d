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
        found = [url for url in found if shell.like("http://*|https://*", url) and not _host(url).startswith("${")]
    elif not found:
        return True
    return any([not _loopback(ctx, _host(url)) for url in found])

def _host(url):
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
    return is_remote and not _loopback(ctx, _host(target))

_DATABASE_URL = r"(?i)\b(?:postgres(?:ql)?|mysql|mariadb|sqlserver|mongodb|libsql)[\w+]*://\S+"

def names_hosted(ctx, command, _operands):
    """Whether a word or an assignment holds the URL of a database that is not on this machine."""
    words = command.argv + command.env.values()
    addresses = re.find_all(_DATABASE_URL, " ".join(words))

    # A name without a dot is a container or a service beside this one.
    hosts = [_host(address[0]) for address in addresses]
    return any(["." in host and not _loopback(ctx, host) for host in hosts])

_DOWNLOADERS = ("curl", "wget", "http", "invoke-webrequest")
_SUBSTITUTED_DOWNLOAD = r"""(?i)^(\S+\s+)(-\S*\s+)*["']?[$<]?\(+\s*(curl|wget|iwr|irm|invoke-(web|rest)|new-object)"""

def runs_download(_ctx, command, operands):
    """Whether an interpreter's code is a download, piped in or substituted."""
    spec, options = command.spec, command.options
    for holder in (command, command.parent):
        if holder and re.test(_SUBSTITUTED_DOWNLOAD, holder.text.removeprefix("sudo ")):
            return True
    has_own_code = options.has(spec.get("code")) or options.has(spec.get("module")) or operands[:1] not in ([], ["-"])
    if has_own_code and not options.has(spec.get("from_input")):
        return False
    feeder = command.piped_from
    for _ in range(32):
        if not feeder or feeder.name in _DOWNLOADERS:
            break
        feeder = feeder.piped_from
    return bool(feeder)
