"""The files that a call is about to change, as far as they can be told beforehand."""

load("//shell/lineage.star", "upstream")
load("//undo/policy.star", "policy")

_find_matches = lazy("//undo/finding.star", "find_matches")

def commands_of(call):
    """Every local command of a call, those inside its scripts and code too."""
    return [command for outer in call.commands for command in [outer] + outer.inner if not command.remote]

def is_hidden(ctx, call, path):
    """Whether path was worked out from a folder that the host may not have told truly."""
    hides = call.spec.get("hides_workdir") or (tables.get("host", ctx.host) or {}).get("hides_workdir")
    if not call.shell or not hides:
        return False
    return files.within(path, call.cwd) and call.cwd not in call.command

def has_wildcard(path):
    return "*" in path or "?" in path or "[" in path

def _expand(ctx, call, path):
    if not has_wildcard(path):
        return [path]
    return checkpoint.expand(policy(ctx), path, hidden = call.dialect != "posix")

def paths_for(ctx, call, path, anywhere = True):
    """What a known path stands for, or None if that cannot be told. Without anywhere, one that exists is believed."""
    if not is_hidden(ctx, call, path) or not anywhere and files.stat(path):
        return _expand(ctx, call, path)
    relative = path[len(call.cwd):].lstrip("/")
    if has_wildcard(relative):
        here = [] if anywhere else _expand(ctx, call, path)
        return here or checkpoint.expand(policy(ctx), ctx.workspace + "/**/" + relative)
    places = checkpoint.places(policy(ctx), relative)
    return None if places == None else places or [path]

def all_paths_for(ctx, call, paths):
    found = [paths_for(ctx, call, path) if shell.known(path) else None for path in paths]
    return None if None in found else [path for some in found for path in some]

def moves_of(writes):
    """Destinations and their sources."""
    return {write.path: write.source for write in writes if write.source}

def destroying(writes, command):
    """The writes after which the old content is gone. A move destroys only what it lands on."""
    if command and command.name in ("cp", "mv") and command.options.has("-n --no-clobber -b --backup"):
        return []
    landings = moves_of(writes)
    empties = command and command.name == "truncate"
    forces = command and command.name == "ln" and command.options.has("-f --force")
    if empties or forces:
        return list(writes)
    return [write for write in writes if write.how in ("delete", "overwrite") or write.path in landings]

def found_for(ctx, call, command):
    """What the find that is, or feeds, command would list; None if there is none or it cannot be told."""
    finds = [other for other in [command] + upstream(command) if other.name == "find"]
    return _find_matches(ctx, call, finds[0]) if finds else None

def is_scratch(ctx, folder):
    return files.match(ctx.settings.evidence.scratch, folder + "/x")

def is_file(path):
    found = files.stat(path)
    return bool(found) and not found.is_dir

def guess_paths(ctx, call, command, path):
    """The files that a path which is known only at run time may turn out to be, or None if nothing says."""
    found = found_for(ctx, call, command)
    if found != None:
        return found
    listings = [other for other in upstream(command) if other.name == "ls"]
    patterns = [shell.join(listing.cwd, word) for listing in listings for word in listing.options.operands]
    patterns += [pattern + "/*" for pattern in patterns]
    folder, _, name = path.rpartition("/")
    is_outside = folder and shell.known(folder) and not files.within(folder, ctx.workspace)
    if is_outside and not files.match(ctx.settings.evidence.scratch, path):
        patterns.append(folder + "/" + re.sub(r"\$\{[^}]*\}", "*", name))
    matches = [_expand(ctx, call, files.resolve(pattern)) for pattern in patterns if shell.known(pattern)]
    if not matches or None in matches:
        return None
    return [match for some in matches for match in some if is_file(match)]

def targets_of(ctx, call, write):
    """The paths of one write, or None. A folder that only gains a file or a mode is no target."""
    if write.how == "meta":
        found = files.stat(write.path)
        return [] if found and found.is_dir or has_wildcard(write.path) and not found else [write.path]
    return paths_for(ctx, call, write.path, anywhere = write.how == "delete" and not has_wildcard(write.path))
