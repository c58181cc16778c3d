"""Whether a change to everything that a search finds reaches git's own files."""

load("//gate/conditions.star", "find_roots")
load("//shell/lineage.star", "downstream", "earlier", "upstream")
load("//shell/paths.star", "locate")

# These stand for all of a repository's files.
_SAMPLES = ["HEAD", "config", "index", "packed-refs", "logs/HEAD", "refs/heads/*", "objects/pack/*", "objects/[0-3]?/*"]
_LARGEST = 1 << 24
_DAY = 86400000

# How a search leaves out .git, or all that is hidden.
_EXCLUSION = r"""\.git\b|/\\?\.\*|^--exclude-dir=\.[*?]|/\\\.$"""

def _roots(command):
    """Where a search starts, if it goes into hidden folders."""
    options = command.options
    if command.name == "find":
        return find_roots(command)
    hidden_too = {"fd": "-H --hidden -u", "grep": "-r -R --recursive", "rg": "--hidden -. -uu"}.get(command.name)
    if not options.has(hidden_too) and not (command.name == "rg" and len(options.values("-u")) > 1):
        return []
    return options.operands[0 if options.has("-e --regexp") else 1:] or ["."]

def _git_files(ctx, search):
    """Each as (the path as the search prints it, its real path)."""
    found = []
    for word in _roots(search):
        root = locate(search, word)
        if not shell.known(root):
            continue
        folder = (ctx.workspace if files.within(ctx.workspace, root) else root).removesuffix("/.git") + "/.git"
        paths = [path for sample in _SAMPLES for path in files.glob(folder + "/" + sample)[:8]]
        found += [(word.rstrip("/") + path[len(root.rstrip("/")):], path) for path in paths]
    return found

def _size_fits(value, size):
    match = re.search(r"^([+-]?)(\d{1,12})([ckMG]?)$", value)
    if not match:
        return True
    unit = {"": 512, "c": 1, "k": 1 << 10, "M": 1 << 20, "G": 1 << 30}[match[3]]
    units, wanted = (size + unit - 1) // unit, int(match[2])
    return {"+": units > wanted, "-": units < wanted, "": units == wanted}[match[1]]

def _passes(ctx, test, value, shown, path):
    """Whether a file passes one of find's tests, or None if that is not known."""
    found = files.stat(path)
    if not found or not shell.known(value):
        return None if test not in ("-name", "-iname") else False
    if test in ("-name", "-iname"):
        return files.match(value, shown.rpartition("/")[2])
    if test in ("-path", "-ipath", "-wholename"):
        return shell.like(value, shown)
    if test in ("-regex", "-iregex"):
        return value == ".*"
    if test == "-maxdepth" and value.isdigit():
        return shown.count("/") <= int(value)
    if test == "-mtime" and re.test(r"^\+\d{1,6}$", value):
        return ctx.now - found.mtime > int(value[1:]) * _DAY
    return {"-empty": found.size == 0, "-size": _size_fits(value, found.size), "-type": "f" in value}.get(test)

def _find_takes(ctx, find, shown, path):
    """The tests on one side of an -o are alternatives. Brackets are not read."""
    words = find.argv + [""]
    end = min([words.index(word) for word in find.spec["exec"] + [""] if word in words])
    groups, is_alternative = [], False
    for i, word in enumerate(words[:end]):
        passes = _passes(ctx, word, words[i + 1], shown, path) if word.startswith("-") else None
        if word == "-prune" and [after for after in words[i + 1:i + 3] if after in ("-o", "-or")]:
            groups = []  # What came before only says where not to look.
        elif passes != None:
            groups += [] if is_alternative and groups else [[]]
            groups[-1].append(passes != (words[i - 1] in ("!", "-not")))
            is_alternative = False
        is_alternative = is_alternative or word in ("-o", "-or")
    return all([any(group) for group in groups])

def _occurs(grep, said):
    options = grep.options
    for pattern in options.values("-e --regexp") or options.operands[:1]:
        pattern = pattern.replace("\\|", "|").replace("\\<", "\\b").replace("\\>", "\\b")
        if options.has("-F --fixed-strings") or not re.valid(pattern):
            pattern = re.escape(pattern)
        if re.test(("(?mi)" if options.has("-i --ignore-case") else "(?m)") + pattern, said):
            return True
    return False

def _takes(ctx, stage, search, shown, path):
    """Whether one stage of the search, or of the pipeline after it, lets a file through."""
    options, name = stage.options, shown.rpartition("/")[2]
    if stage.name == "find":
        return _find_takes(ctx, stage, shown, path)
    if stage.name == "fd":
        return not options.has("-e --extension") and _occurs(stage, name) or not options.operands
    if stage.name not in ("grep", "egrep", "rg"):
        return True
    if stage != search and not stage.parent:
        return _occurs(stage, shown) != options.has("-v")
    globs = [glob for glob in options.values("--include -g --glob") if not glob.startswith("!")]
    if globs and not files.match(globs, name) or options.has("-t --type"):
        return False
    if options.has("-I") and not files.is_text(path):
        return False
    return _occurs(stage, files.read(path, _LARGEST) or "") != options.has("-L --files-without-match")

def _search_behind(command):
    """A search that feeds the command or, failing any feeder, one that was substituted before it."""
    feeders = upstream(command)
    is_fed = any([other.piped_in or other.name in ("find", "fd") for other in [command] + feeders])
    for other in feeders if is_fed else [other for other in earlier(command) if other.captured][:4]:
        if _roots(other):
            return other
    return None

def git_files_swept(ctx, command):
    """Those of git's files that a command whose targets come from a search would change."""
    search = _search_behind(command)
    if not search or search.remote:
        return []
    line = [search] + downstream(search)
    stages = line + [other for other in earlier(command) if other.parent in line]
    narrowing = [stage for stage in stages if stage.name in ("find", "fd", "grep", "egrep", "rg")]
    own_words = [word for stage in narrowing for word in stage.argv if word not in _roots(search)]
    if any([re.test(_EXCLUSION, word) for word in own_words]):
        return []
    found = _git_files(ctx, search)
    return [path for shown, path in found if all([_takes(ctx, stage, search, shown, path) for stage in narrowing])]
