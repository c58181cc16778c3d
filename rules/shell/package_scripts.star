"""Which scripts of which package.json files a command runs."""

load("//shell/paths.star", "content_of", "folder_of")
load("//shell/programs.star", "subcommand_of")
load("//shell/tasks.star", "find_file", "steps_of")

_MANIFEST = "package.json"
_MOST_PACKAGES = 200

_RUN = ("run", "run-script", "rum", "urn")
_INSTALL = ("", "install", "i", "ci")

# The scripts that npm starts without `run`.
_SHORTCUTS = {"t": "test", "tst": "test", "test": "test", "start": "start", "stop": "stop", "restart": "restart"}

def _request(names, args = [], members = None, hooks = True):
    """members is None for the nearest package, or else patterns for those of its workspaces."""
    return struct(names = names, args = args, members = members, hooks = hooks)

def package_steps(disk, command, row):
    """The steps of the first reading that names a script, since an unlisted flag's value may stand before it."""
    options, steps = command.options, []
    for reading in [options] + (shell.readings(command, row, subcommand_of)[1:8] if options.doubtful else []):
        if not steps and (reading == options or not _is_verb(row, "".join(options.words[:1]))):
            command.options = reading
            steps = _steps(disk, command, row)
    command.options = options
    return steps

def _is_verb(row, word):
    return word in _RUN or word in _SHORTCUTS or shell.like(row.get("own_verbs", []) + row.get("looks", []), word)

def _steps(disk, command, row):
    request = _READERS[row["tasks"]](command, row)
    folder = folder_of(command, row.get("chdir"))
    path = request and request.names and find_file(disk, folder, [_MANIFEST], climbs = True)
    if not path:
        return []
    steps = []
    for member in [path] if request.members == None else _members(disk, path, request.members):
        steps += steps_of(disk, command, member, shell.join(member, ".."), _planner(member, request), request.args)
    return steps

def _planner(path, request):
    def plan(read):
        manifest = shell.manifest(read(path) or "")
        scripts, pairs = manifest.scripts if manifest else {}, []
        for pattern in request.names:
            for name in [name for name in scripts if text.glob(pattern, name)] if "*" in pattern else [pattern]:
                before, after = ["pre" + name], ["post" + name]
                for part in before + [name] + after if request.hooks else [name]:
                    if part in scripts:
                        pairs.append((part, scripts[part] + " " + shell.quote(request.args if part == name else [])))
        return pairs

    return plan

def _from_manager(command, row):
    """npm, pnpm, yarn and bun."""
    options = command.options
    words, members = _scope(command, row)
    verb = "".join(words[:1])
    hooks = not options.has("--ignore-scripts")
    if verb in _RUN and len(words) > 1:
        name = words[1]
    elif shell.like(row.get("own_verbs", []), verb) or verb in _INSTALL or verb in _RUN:
        return _lifecycle(verb, words, members) if hooks and not options.has("--help --version --dry-run -v") else None
    else:
        name = _SHORTCUTS.get(verb, verb if command.name != "npm" else "")
    if command.name == "npm":
        args = words[2 if verb in _RUN else 1:]
        return None if options.has("--help") else _request([name], args, members, hooks)
    rest = command.argv[command.argv.index(name) + 1:] if name in command.argv else []
    return _request([name], [word for word in rest if word != "--"], members, hooks)

def _lifecycle(verb, words, members):
    """The scripts that a manager's own verb runs on the side."""
    if verb in _INSTALL and len(words) <= 1:
        return _request(["install", "prepare"], members = members)
    if verb == "version" and len(words) > 1:
        return _request(["version"], members = members)
    return _request(["pack", "prepare"], members = members) if verb == "pack" else None

def _scope(command, row):
    """The words from the verb on, and the patterns of the workspaces that are meant."""
    options, words = command.options, command.options.words
    if words[:1] == ["workspace"]:
        return words[2:], words[1:2]
    if words[:1] in (["workspaces"], ["recursive"]):
        return [word for word in words[1:] if word != "foreach"], ["*"]

    # Only npm reads its own flags after the script's name.
    names = [word for word in words if word not in _RUN and word in command.argv]
    own = command.argv if command.name == "npm" or not names else command.argv[:command.argv.index(names[0])]
    given = [word.partition("=")[0] for word in own]
    if shell.like(row.get("all_members", []), given):
        return words, ["*"]
    selectors = [flag for flag in row.get("some_members", []) if flag in given]
    return words, options.values(selectors) or None

def _from_patterns(command, _row):
    """npm-run-all: each operand is a pattern, with any arguments after it."""
    return _request([word.partition(" ")[0].replace("**", "*") for word in command.options.operands])

def _from_prefixed(command, _row):
    """concurrently npm:build."""
    words = [word for word in command.options.operands if shell.like("npm:*|pnpm:*|yarn:*|bun:*", word)]
    return _request([word.partition(":")[2].partition(" ")[0] for word in words])

def _from_flag(command, row):
    """node --run build."""
    return _request(command.options.values(row["task_flag"]), command.options.operands, hooks = False)

def _from_monorepo(command, row):
    """turbo and lerna run a script in each workspace."""
    options = command.options
    words = options.words if options.dash == None else options.words[:len(options.subcommands) + options.dash]
    if options.has("--help --dry-run --dry"):
        return None
    if words[:1] != ["run"] and shell.like(row.get("own_verbs", []), words[:1]):
        return None
    return _request([word for word in words if word != "run"], members = options.values("-F --filter --scope") or ["*"])

_READERS = {
    "flag": _from_flag,
    "manager": _from_manager,
    "monorepo": _from_monorepo,
    "patterns": _from_patterns,
    "prefixed": _from_prefixed,
}

def _workspaces(disk, folder):
    manifest = shell.manifest(content_of(disk, shell.join(folder, _MANIFEST)) or "")
    listing = content_of(disk, shell.join(folder, "pnpm-workspace.yaml")) or ""
    listed = [match[1] for match in re.find_all(r"""(?m)^\s*-\s*["']?([^"'!#\s]+)""", listing)]
    return (manifest.workspaces if manifest else []) + listed

def _members(disk, path, selectors):
    """The manifests of the workspaces that are selected, by name or by folder."""
    root, patterns = path, []
    for _ in range(8):
        if not patterns:
            root = shell.join(root, "..")
            patterns = _workspaces(disk, root)
    if not patterns:
        return [path]
    found = []
    for pattern in patterns:
        # A search through ** would spend itself in node_modules.
        for depth in ("*", "*/*") if "**" in pattern else ("",):
            found += files.glob(shell.join(root, pattern.replace("**", depth) + "/" + _MANIFEST)) or []
    return [member for member in found[:_MOST_PACKAGES] if _is_selected(disk, member, selectors)]

def _is_selected(disk, member, selectors):
    manifest, folder = shell.manifest(content_of(disk, member) or ""), shell.join(member, "..")
    name = manifest.name if manifest else ""
    for selector in selectors:
        wanted = selector.strip(".^{}/")  # pnpm writes web... and ./packages/web
        if selector.startswith(("!", "[")) or shell.like([wanted, "@*/" + wanted], name):
            return True
        if shell.like(["*/" + wanted, "*/" + wanted + "/*"], "/" + files.relative(folder)):
            return True
    return False
