"""The files that a command fills with what it has downloaded or decoded."""

load("//shell/lineage.star", "downstream", "earlier")
load("//shell/paths.star", "locate")

# The URL that each came from, by path, until it is run. A decoded file has none.
_fetched = section("shell.fetched", {"origins": {}})

_MOST_KEPT = 64

def decodes(command):
    return command.options.has(command.spec.get("decodes"))

def _addresses(command):
    return command.options.values(command.spec.get("url", "--url")) + command.options.operands

def _under_remote_names(command):
    """wget, and curl -O, keep the name that ends the URL."""
    spec, options = command.spec, command.options
    if command.name == ".downloadfile":
        return command.argv[2:3]
    keeps_name = options.has(spec["mutating_flags"]) if "mutating_flags" in spec else "output_folder" in spec
    if not keeps_name or command.name == "wget" and options.has(spec["output"]):
        return []
    folder = options.value(spec.get("output_folder", "--output-dir")) or "."
    return [folder + "/" + address.partition("?")[0].rpartition("/")[2] for address in _addresses(command)]

def _filled_by(command):
    """Each path with its origin."""
    if "fetches" not in command.spec and not decodes(command) or command.remote:
        return {}
    stages = [command] + downstream(command)
    paths = [write.path for stage in stages for write in getattr(stage, "writes", []) if write.how != "meta"]
    if "fetches" not in command.spec:
        return {path: "" for path in paths}
    paths += [locate(command, word) for word in _under_remote_names(command)]
    return {path: "".join(_addresses(command)[:1]) for path in paths}

def origin_of(disk, command, path):
    """Where a file that is about to run has just come from, or None."""
    origins = dict(_fetched(disk.ctx).origins)
    for source in reversed(earlier(command)):
        origins |= _filled_by(source)
    return origins.get(path, origins.get(disk.copied.get(path)))

def note_fetched(ctx, call):
    """Records what a call has fetched, and forgets what it has run."""
    if call.delegated:  # Nothing of a Codex run is stored.
        return
    origins = dict(_fetched(ctx).origins)
    for command in call.commands:
        origins |= {path: _bare(origin) for path, origin in _filled_by(command).items() if shell.known(path)}
        if hasattr(command, "fetched"):
            origins.pop(command.fetched.path, None)
    if origins != _fetched(ctx).origins:
        _fetched(ctx).origins = dict(origins.items()[-_MOST_KEPT:])

def _bare(address):
    """A URL's password and query may be secrets."""
    return re.sub(r"[^/]*@|\?.*", "", address)
