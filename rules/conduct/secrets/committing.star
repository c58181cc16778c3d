"""Finds uncommitted secrets that git would commit, take past .gitignore with `add --force`, or print in a diff."""

load("//base/secrets/names.star", "has_secret_name", "is_sample", "is_secret_by_name", "is_settings_file")
load("//base/secrets/tokens.star", "tokens_in")
load("//base/secrets/values.star", "secret_lines")
load("//conduct/secrets/writing.star", "is_being_ignored", "was_allowed")
load("//shell/paths.star", "folder_of")

_is_printed = lazy("//conduct/secrets/printing.star", "is_printed")
_source_of = lazy("//conduct/secrets/sources.star", "source_of")

_LARGEST, _MOST_FILES = 1024 * 1024, 1000

def _named(command):
    return list(command.options.words[1:])

def _status(command, pathspecs, others = False):
    if not all([shell.known(word) for word in pathspecs + [command.cwd]]):
        return []
    return checkpoint.status(folder_of(command), pathspecs or [":/"], others) or []

def _added_by(command):
    """The paths whose text on the disk `git add` would stage, and those among them that git ignores."""
    options = command.options
    if options.has("-n --dry-run -N --intent-to-add") or not (_named(command) or options.has("-A --all -u --update")):
        return [], []
    found = _status(command, _named(command), others = not options.has("-u --update"))
    paths = [file.path for file in found if file.unstaged or file.state in ("untracked", "conflict")]
    if not options.has("-f --force"):
        return paths, []
    asked = [files.resolve(word, folder_of(command)) for word in _named(command)]
    ignored = []
    for top in [file.path for file in found if file.state == "ignored"]:
        for root in [path for path in asked if files.within(path, top)] or [top]:
            inside = files.glob(root) if "*" in root else [root]
            ignored += [path for path in inside for path in files.find(path, "*") or [path]]
    return paths, ignored

def _is_unstaging(command):
    options = command.options
    is_removal = command.subcommand == "rm" or command.subcommand == "restore" and options.has("-S --staged")
    return is_removal or command.subcommand == "reset" and not options.has("--soft")

def _is_left_out(path, unstagings):
    for command in unstagings:
        named = [files.resolve(word, folder_of(command)) for word in _named(command) if word != "HEAD"]
        if not named or any([files.within(path, other) or text.glob(other, path) for other in named]):
            return True
    return False

def _committed_by(command, added, unstagings):
    """Returns whether its text is that on the disk, for each path that the commit would change."""
    only_named = _named(command) and not command.options.has("-i --include")
    found = _status(command, _named(command) if only_named else [])
    takes_disk = only_named or command.options.has("-a --all")
    paths = {file.path: not file.unstaged for file in found if file.staged and not _is_left_out(file.path, unstagings)}
    paths |= {file.path: True for file in found if file.unstaged and takes_disk}
    named = [files.resolve(word, folder_of(command)) for word in _named(command)] if only_named else ["/"]
    return paths | {path: True for path in added if any([files.within(path, other) for other in named])}

def _lists_settings(content):
    """Whether a file names its values, so that each can be judged. A .netrc or a key does not."""
    return re.test(r"""(?m)^[\s{-]*(?:export )?["']?[\w.-]+["']?\s*(?:=|: )""", content)

def _new_secrets(ctx, path, content, is_ignored):
    """Returns (kind, text) for each secret that the last commit lacks. The kind is "file" for one by its name."""
    if files.match(ctx.settings.secrets.published, path.rpartition("/")[2].lower()):
        return []
    found = tokens_in(ctx, content or "")
    is_named = has_secret_name(ctx, path) and not is_sample(ctx, path)
    if not found and (is_named or is_ignored and is_settings_file(ctx, path)):
        found = [("file", line) for line in secret_lines(ctx, content or "", True)]
        if not found and is_named and not _lists_settings(content or "") and is_secret_by_name(ctx, path):
            found = [("file", content or "")]
    before = found and files.committed_text(path) or ""
    fresh = [(kind, secret) for kind, secret in found if not (before and secret.split("\n")[-1] in before)]
    return [(kind, secret) for kind, secret in fresh if is_ignored or not was_allowed(ctx, path, secret)]

def committed_secrets(ctx, call):
    """Returns struct(path, forced) for each file."""
    added, unstagings, found = [], [], []
    commits = any([command.subcommand == "commit" for command in call.commands if command.name == "git"])
    rewritten = [write.path for write in call.writes if write.how in ("edit", "overwrite", "delete", "move")]
    for command in [command for command in call.commands if command.name == "git" and not command.remote]:
        paths, forced = {}, []
        if command.subcommand in ("add", "stage") and (commits or command.options.has("-f --force")):
            plain, forced = _added_by(command)
            added += [path for path in plain if not is_being_ignored(call, path)]
            paths = {path: True for path in forced}
        elif _is_unstaging(command):
            unstagings.append(command)
            added = [path for path in added if not _is_left_out(path, [command])]
        elif command.subcommand == "commit" and not command.options.has("--dry-run"):
            paths = _committed_by(command, added, unstagings)
        for path, on_disk in paths.items()[:_MOST_FILES]:
            if not any([files.within(path, other) for other in rewritten]) and files.stat(path) or not on_disk:
                content = files.read(path, _LARGEST) if on_disk else files.staged_text(path)
                if _new_secrets(ctx, path, content, bool(forced)):
                    found.append(struct(path = path, forced = bool(forced)))
    return found

def _compared_by(call, command):
    """Returns whether its text is that on the disk, for each uncommitted file that `git diff` would show."""
    is_path = lambda word: word.startswith(":") or "*" in word or files.stat(files.resolve(word, folder_of(command)))
    pathspecs = [word for word in _named(command) if is_path(word)]
    revisions = [word for word in _named(command) if word not in pathspecs]
    if len(revisions) > 1 or ".." in "".join(revisions) or command.options.has("--no-index"):
        return {}
    before = call.commands[:call.commands.index(command)] if command in call.commands else []
    adds = [other for other in before if other.name == "git" and other.subcommand in ("add", "stage")]
    added = [path for other in adds for path in _added_by(other)[0]]
    found = _status(command, pathspecs, others = bool(added))
    if command.options.has("--cached --staged"):
        return {file.path: file.path in added for file in found if file.staged or file.path in added}
    if revisions:
        return {file.path: True for file in found if file.staged or file.unstaged or file.path in added}
    return {file.path: True for file in found if file.unstaged and file.path not in added}

def shown_by_diff(ctx, call, command):
    """The files whose uncommitted secrets `git diff` would print."""
    shown = []
    for path, on_disk in _compared_by(call, command).items()[:_MOST_FILES]:
        content = not is_sample(ctx, path) and (files.read(path, _LARGEST) if on_disk else files.staged_text(path))
        secrets = _new_secrets(ctx, path, content, False) if content else []
        pieces = [secret.strip().split("\n")[-1] for _, secret in secrets]
        lines = ["+" + line for piece in pieces[:20] for line in content.splitlines() if piece in line]
        if lines and _is_printed(ctx, call, command, _source_of(lines, lines)):
            shown.append(path)
    return shown
