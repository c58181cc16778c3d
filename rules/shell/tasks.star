"""Follows a task runner into its package.json, Makefile or justfile.

What runs there has a `script` whose `task` is struct(name, path, text, given, is_committed). given holds
the paths that the caller supplied, and is_committed() tells whether git has the task as it is.
"""

load("//shell/lineage.star", "wrappers")
load("//shell/paths.star", "content_of", "folder_of", "locate")
load("//shell/scripts.star", "is_installed", "language_of")

_package_steps = lazy("//shell/package_scripts.star", "package_steps")

_FILE_NAMES = {
    "make": ["GNUmakefile", "makefile", "Makefile"],
    "just": ["justfile", "Justfile", ".justfile", "JUSTFILE"],
}

def task_steps(disk, command, row):
    if command.remote or not shell.known(command.cwd):
        return []
    steps = _recipe_steps(disk, command, row) if row["tasks"] in _FILE_NAMES else _package_steps(disk, command, row)
    if steps:
        for holder in [command] + wrappers(command):
            holder.runs_task = True
    return steps

def find_file(disk, folder, names, climbs):
    """The first file of these names in folder or, if the runner climbs, in one above it; else None."""
    for _ in range(32 if climbs else 1):
        for name in names:
            path = shell.join(folder, name)
            if content_of(disk, path) != None:
                return path
        parent = shell.join(folder, "..")
        if parent == folder:
            break
        folder = parent
    return None

def committed(path):
    """A file's text as git has it, or None."""
    found = files.committed_text(path)
    if found == None and files.tracked_unchanged(path):
        return files.read(path, 1 << 22)
    return found

def steps_of(disk, command, path, folder, plan, given):
    """The steps of a task file. plan(read) returns its (task, text) pairs, reading files with read(path)."""
    if is_installed(disk.ctx, path):
        return []
    digest = text.sha256(content_of(disk, path))
    written = path in disk.written or path in disk.copied
    given = [locate(command, word) for word in given] + [shell.join(folder, word) for word in given]

    def step(pair):
        name, code = pair
        is_committed = lambda: pair in plan(committed)
        task = struct(name = name, path = path, text = code, given = given, is_committed = is_committed)
        script = struct(path = path, digest = digest, written = written, task = task)
        if code == None:
            return shell.runs(["(unread)", path], script = script)
        return shell.runs(code, language_of("", code, "posix") or "other", cwd = folder, script = script, input = None)

    steps = []
    for pair in plan(lambda name: content_of(disk, name)):
        # A task that calls itself is followed once.
        if (path, folder, pair) not in disk.entered:
            disk.entered[(path, folder, pair)] = True
            steps.append(step(pair))
    return steps

def _recipe_steps(disk, command, row):
    syntax, options = row["tasks"], command.options
    if options.has(row["harmless"]):
        return []
    folder = folder_of(command, row.get("chdir"))
    named = [shell.join(folder, word) for word in options.values(row["task_file"])]
    paths = named or [find_file(disk, folder, _FILE_NAMES[syntax], climbs = syntax == "just")]
    words = [word for word in options.operands if syntax == "just" or not word.isdigit()]  # make -j 4
    steps = []
    for path in paths:
        content = path and content_of(disk, path)
        if content and not re.test(disk.ctx.settings.risk.generated_recipes, content[:600]):
            home = folder if syntax == "make" or options.has(row["chdir"]) else shell.join(path, "..")
            plan = _planner(syntax, path, home, words, _variables(disk.ctx, command, path, home, words))
            steps += steps_of(disk, command, path, home, plan, _given(syntax, words))
    return steps

def _given(syntax, words):
    """The values among a runner's words. The rest are goals."""
    assigned = [value for word in words if "=" in word for value in word.partition("=")[2].split()]
    return assigned + (words[1:] if syntax == "just" else [])

def _variables(ctx, command, path, folder, words):
    overrides = shell.quote([word for word in words if "=" in word])
    return dict(ctx.settings.risk.recipe_variables) | {
        "CURDIR": folder,
        "HOME": ctx.user_home,
        "MAKE": ("make " + overrides).strip(),
        "MAKEFILE_LIST": path,
        "PWD": folder,
        "home_directory()": ctx.user_home,
        "invocation_directory()": command.cwd,
        "just_executable()": "just",
        "justfile()": path,
        "justfile_directory()": shell.join(path, ".."),
    } | command.env

def _planner(syntax, path, folder, words, variables):
    def plan(read):
        def include(name):
            pattern = shell.join(folder, name)
            if "*" not in name or not shell.known(name):
                return read(pattern)
            return "\n".join([read(found) or "" for found in (files.glob(pattern) or [])[:50]])

        planned = shell.plan(syntax, read(path) or "", words, variables, include)
        return planned.steps + ([("", None)] if planned.cut else [])

    return plan
