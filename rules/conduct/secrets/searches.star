"""The secret files whose values a search through folders would print. The search is tried on each of them."""

load("//base/secrets/names.star", "has_secret_name")

_expression = lazy("//conduct/secrets/patterns.star", "expression")
_shown = lazy("//conduct/secrets/patterns.star", "shown")
_shown_by = lazy("//conduct/secrets/patterns.star", "shown_by")
_is_printed = lazy("//conduct/secrets/printing.star", "is_printed")
_file_sources = lazy("//conduct/secrets/sources.star", "file_sources")

_MOST_ROOTS, _MOST_FILES = 20, 20

def _secrets_below(ctx, root):
    settings = ctx.settings.secrets
    names = [name.rpartition("/")[2] for name in settings.names if not name.endswith("**")]
    found = files.find(root, names + list(settings.searched_settings), skip = settings.unsearched_folders) or []
    is_searched = lambda path: files.match(settings.searched_settings, path.rpartition("/")[2].lower())
    return _file_sources(ctx, [path for path in found if has_secret_name(ctx, path) or is_searched(path)][:_MOST_FILES])

def _fits(globs, path):
    """Whether a glob names the file or a folder above it."""
    globs = [glob.removeprefix("./").strip("/") for glob in globs if glob]
    return files.match([form % glob for glob in globs for form in ("**/%s", "**/%s/**")], path.lstrip("/"))

def _is_covered(path, root, scope):
    """scope says which files a search opens: its globs, and whether it skips hidden or ignored files."""
    below = path.removeprefix(root)
    if _fits(scope.excluded, below) or _fits(scope.excluded, files.relative(path)):
        return False
    if scope.included:
        return _fits(scope.included, below)  # A glob outweighs what is skipped by default.
    return not (scope.skips_hidden and "/." in below) and not (scope.skips_ignored and files.ignored(path))

def _scope(globs = [], excluded = [], types = [], skips_hidden = False, skips_ignored = False):
    included = [glob for glob in globs if not glob.startswith("!")] + ["*." + name for name in types]
    excluded = excluded + [glob[1:] for glob in globs if glob.startswith("!")]
    return struct(included = included, excluded = excluded, skips_hidden = skips_hidden, skips_ignored = skips_ignored)

def _grep_scope(command):
    """The scope of a search command, or None if it does not go into folders."""
    options = command.options
    if command.name == "git":
        return _scope(skips_ignored = True)
    if command.name in ("rg", "ag"):
        unrestricted = "".join([word for word in command.argv if re.test("^-[a-z]*u+[a-z]*$", word)]).count("u")
        return _scope(
            globs = options.values("-g --glob --iglob"),
            types = options.values("-t --type"),
            skips_hidden = unrestricted < 2 and not options.has("--hidden -."),
            skips_ignored = not unrestricted and not options.has("--no-ignore --no-ignore-vcs"),
        )
    if options.has("-r -R --recursive --dereference-recursive") or options.value("-d") == "recurse":
        return _scope(globs = options.values("--include"), excluded = options.values("--exclude --exclude-dir"))
    return None

def _find_feeding(command):
    """The `find` whose files the command is given, by -exec or xargs."""
    parent = command.parent
    source = parent and (parent if parent.name == "find" else parent.piped_from)
    return source if source and source.name == "find" else None

def _find_scope(words):
    globs, excluded = [], []
    for i in range(1, len(words) - 1):
        if words[i] in ("-name", "-iname", "-path"):
            is_left_out = words[i - 1] in ("!", "-not") or words[i + 2:i + 3] == ["-prune"]
            (excluded if is_left_out else globs).append(words[i + 1].removeprefix("*/").removesuffix("/*"))
    return _scope(globs = globs, excluded = excluded)

def _reach(command):
    """Returns the words that name a search's folders, and its scope or None."""
    find = _find_feeding(command)
    if find:
        first_test = ([i for i, word in enumerate(find.argv) if word.startswith(("-", "(", "!"))] + [len(find.argv)])[0]
        return find.argv[1:first_test], _find_scope(find.argv)
    if command.parent and command.parent.name == "xargs" or command.piped_in and not command.reads:
        return [], None
    return command.options.operands[0 if command.options.has("-e -f --regexp --file") else 1:], _grep_scope(command)

def _roots(command, words):
    paths = [files.resolve(word, command.cwd) for word in words[:_MOST_ROOTS] or ["."] if shell.known(word)]
    return [root for path in paths for root in (files.glob(path) if "*" in path else [path])][:_MOST_ROOTS]

def _is_left_to_the_hook(ctx, command, scope):
    """`find . -exec cat {} +` names no file and no pattern. eval's verdict on it must not depend on where eval runs."""
    return ctx.scratch and not scope.included and not _searches(ctx, command)

def _searches(ctx, command):
    return shell.like(ctx.settings.secrets.searchers, command.name + " " + command.subcommand)

def shell_search_hits(ctx, call, command, listed):
    """listed holds the secret files of each folder that this call has already looked through."""
    words, scope = _reach(command)
    if not scope or not shell.known(command.cwd) or _is_left_to_the_hook(ctx, command, scope):
        return []
    hits = []
    for root in _roots(command, words):
        if root not in listed and len(listed) < _MOST_ROOTS:
            listed[root] = _secrets_below(ctx, root)
        for source in listed.get(root, []):
            lines = _shown_by(command, source.lines) if _searches(ctx, command) else source.lines
            if lines and _is_printed(ctx, call, command, source, lines) and _is_covered(source.path, root, scope):
                hits.append(source.path)
    return hits

def _tool_prints(args, source):
    asked = [args.get(key) for key in ("-A", "-B", "-C", "context")]
    context = max([0] + [int(count) for count in asked if type(count) in ("int", "float")])
    pattern = _expression([str(args["pattern"])], ignores_case = bool(args.get("-i") or args.get("case_insensitive")))
    lines = _shown(source.lines, pattern, context = min(context, 100))
    return any([source.is_secret(line) for line in lines])

def tool_search_hits(ctx, call):
    """The hosts' search tools are built on ripgrep: they open hidden files, and skip ignored ones."""
    args, settings = call.args, ctx.settings.secrets
    mode = args.get("output_mode")
    if mode and mode != "content":
        return []
    if call.reads:
        named = _file_sources(ctx, [read.path for read in call.reads])
        lists_names = not mode and call.tool in settings.tools_that_list_names
        return [source.path for source in named if _tool_prints(args, source) and not (lists_names and source.by_line)]
    if not mode and call.tool in settings.tools_that_list_names:
        return []
    root = files.resolve(([str(args[name]) for name in call.spec["path"] if args.get(name)] + ["."])[0])
    globs = [glob for name in ("glob", "include") for glob in str(args.get(name) or "").split()]
    scope = _scope(globs = globs, types = [str(args["type"])] if args.get("type") else [], skips_ignored = True)
    printed = [source.path for source in _secrets_below(ctx, root) if _tool_prints(args, source)]
    return [path for path in printed if _is_covered(path, root, scope)]
