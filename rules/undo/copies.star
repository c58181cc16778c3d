"""The files that a call reaches without naming each: by copying a folder, or by names that only run time can tell."""

load("//shell/lineage.star", "upstream")
load("//shell/paths.star", "is_folder", "locate")
load("//undo/policy.star", "policy")
load("//undo/targets.star", "is_file", "is_hidden", "is_scratch")

_find_roots = lazy("//gate/conditions.star", "find_roots")

def _pairs(command):
    """Each source of a cp or an rsync with where it goes, or [] if that is not plain."""
    sources = command.options.operands[:len(command.writes)]
    if command.name == "cp" or not command.writes:
        return list(zip(sources, [write.path for write in command.writes]))

    # Unlike cp, rsync puts a folder's contents, and not the folder, where a slash follows its name.
    target = locate(command, command.options.operands[-1])
    return [(word, target if word.endswith("/") else write.path) for word, write in zip(sources, command.writes)]

def copied_onto(ctx, call, command):
    """struct(files, folders, destroyed) for an rsync, or a cp of a folder; else None.

    files are where the sources land, and folders the destinations of which that cannot be told.
    """
    pairs = _pairs(command)
    if command.name == "cp" and not [word for word, _ in pairs if is_folder(locate(command, word))]:
        return None
    landings, folders = [], []
    for word, place in pairs:
        if not shell.known(place) or is_hidden(ctx, call, place):
            return None
        source, place = locate(command, word), files.resolve(place)
        if not is_folder(place):
            landings.append(place)
            continue
        source = files.resolve(source) if is_folder(source) and not command.options.has("--del*") else ""
        found = checkpoint.expand(policy(ctx), source + "/**", hidden = True) if source else None
        if found == None:
            folders.append(place)
        else:
            landings += [place + path[len(source):] for path in found if is_file(path) and files.within(path, source)]
    spares = command.options.has("-n --no-clobber --ignore-existing")
    return struct(files = landings, folders = folders, destroyed = [] if spares else landings + folders)

def sweep_of(ctx, call, command, path):
    """The folders that hold all that a path may turn out to be, as far as anything says."""
    finds = [other for other in [command] + upstream(command) if other.name == "find"] if command else []
    folders = [locate(find, word) for find in finds for word in _find_roots(find)]
    if not folders:
        fixed = re.sub(r"/[^/]*(?:\$\{|[*?\[]).*", "", path) if path.startswith("/") else ""
        folders = [fixed or (command.cwd if command else call.cwd)]
    folders = [files.resolve(folder) if shell.known(folder) else ctx.workspace for folder in folders]
    folders = [ctx.workspace if is_hidden(ctx, call, folder) else folder for folder in folders]
    return [folder for folder in folders if files.within(folder, ctx.workspace) or not is_scratch(ctx, folder)]
