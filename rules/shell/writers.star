"""Programs whose effect on files takes more than a row to describe.

Each function gets the operands that name files, and returns True if it has said
all there is to say.
"""

load("//shell/paths.star", "TEMPORARY", "locate", "write")

_patch_changes = lazy("//shell/patch.star", "patch_changes")

def special(disk, command, words):
    return _EFFECTS[command.spec["effect"]](disk, command, words)

def _copy(disk, command, words):
    """cp, mv, ln, install and rsync: the last operand, or a flag, is where to."""
    how = command.spec["writes"]
    target = command.options.value(command.spec.get("destination"))
    if command.options.has(command.spec.get("makes_folders")):
        for word in words:
            write(disk, command, word, "meta")
        return True
    if target == None:
        if len(words) < 2:
            return True
        words, target = words[:-1], words[-1]
    if ":" in target[2:].partition("/")[0]:  # host:path
        command.activity = "runs"
        return True
    found = not command.remote and files.stat(locate(command, target))
    into = found and found.is_dir or len(words) > 1 or target.endswith("/")
    for word in words:
        destination = target + "/" + word.replace("\\", "/").rstrip("/").rpartition("/")[2] if into else target
        if how == "move":
            write(disk, command, word, how)
        source = word if how == "move" else ""
        write(disk, command, destination, "meta" if _spares(disk, command, destination) else how, source = source)
        disk.copied[locate(command, destination)] = locate(command, word)
    return True

def _spares(disk, command, destination):
    """Whether a copy leaves an existing file as it is: `cp -n A B`, or `[ -f B ] || cp A B`."""
    if command.name != "cp" or command.remote:
        return False
    path = locate(command, destination)
    found = files.stat(path)
    if not found or found.is_dir or [change for change in disk.changes if change.path == path]:
        return False
    if command.options.has("-n --no-clobber"):
        return True
    exists = r"""-[ef] +["']?%s["']? *\]*\s*""" % re.escape(destination)
    only_if_missing = r"(?:(?:\[|\btest) +%s\|\||! +%s(?:&&|;?\s*then))\s*" % (exists, exists)
    return disk.text.count(command.text) == 1 and re.test(only_if_missing + re.escape(command.text), disk.text)

def _in_place(disk, command, words):
    if not command.options.has(command.spec["in_place"]):
        # Its script may write files, as sed's w and awk's > do.
        if "writing_cue" in command.spec and re.test(command.spec["writing_cue"], "\n".join(command.argv[1:])):
            command.activity = "runs"
        return False

    # BSD sed takes the backup suffix as a word of its own, which shifts the rest.
    if command.options.operands[:1] == [""] and not command.options.has(command.spec.get("no_skip")):
        words = words[1:]
    for word in words:
        write(disk, command, word, "edit")
    return True

def _tee(disk, command, words):
    how = "append" if command.options.has(command.spec.get("appends")) else command.spec["writes"]
    for word in words:
        write(disk, command, word, how, command.input)
    command.output = command.input
    return True

def _content(disk, command, words):
    """Set-Content PATH VALUE and its relatives."""
    how = "append" if command.options.has(command.spec.get("appends")) else command.spec["writes"]
    content = "\n".join(command.options.values("-Value -InputObject") + words[1:]) or command.input
    for word in words[:1]:
        write(disk, command, word, "overwrite" if content and how == "meta" else how, content)
    return True

def _dd(disk, command, words):
    for word in words:
        if word.startswith("of="):
            write(disk, command, word[3:], "overwrite")
    return True

def _extract(disk, command, _words):
    """tar, whose first word holds flags even without a dash."""
    old_style = (command.argv + [""])[1]
    if command.options.has("-x --extract --get") or old_style.isalpha() and "x" in old_style:
        write(disk, command, command.options.value("-C --directory") or ".", "meta")
    elif command.options.has("-t --list") or old_style.isalpha() and "t" in old_style:
        command.activity = "investigates"
    return True

def _patch(disk, command, words):
    """Codex's apply_patch, which takes the patch as a word or on its input."""
    for path, how, content, source in _patch_changes(words[0] if words else command.input or ""):
        write(disk, command, path, how, content, source)
    return True

def _open(disk, command, words):
    """open(path, mode) in code."""
    mode = command.options.value("--mode") or "".join(words[1:2])
    if words and shell.known(mode) and shell.like("w*|a*|r*+|>*", mode):
        write(disk, command, words[0], "append" if mode[0] == "a" else "overwrite")
    return True

def _first(disk, command, words):
    """A call that writes its first argument, with its second as the content."""
    if command.spec.get("on_path"):
        words = command.options.values("--self") + words if command.options.has("--self") else []
    for word in words[:1]:
        write(disk, command, word, command.spec["writes"], (words + [None])[1])
    return True

def _second(disk, command, words):
    """uniq FROM TO."""
    for word in words[1:2]:
        write(disk, command, word, "overwrite")
    return len(words) > 1

def _last(disk, command, words):
    """git clone URL FOLDER."""
    for word in words[1:][-1:]:
        write(disk, command, word, command.spec["writes"])
    return True

def _names(_disk, command, _words):
    """A listing of paths, which must not be taken for a branch's name."""
    if command.subcommand == "ls-files" or command.options.has("--name-only"):
        command.output = "./${_}\n"
    return True

def _changes_a_setting(options, words):
    if options.has("--unset --unset-all --add --replace-all --remove-section --rename-section -e --edit"):
        return True
    if options.has(options.grammar["looking_flags"]) or words[:1] in (["get"], ["list"]):
        return False
    return len(words) > 1 or words == ["edit"]

def _settings_file(disk, command):
    """The file that `git config` is told to use instead of the repository's, or None."""
    if command.options.has("--global"):
        assigned = command.variables | command.env
        return assigned.get("GIT_CONFIG_GLOBAL") or assigned.get("HOME", disk.ctx.user_home) + "/.gitconfig"
    return "/etc/gitconfig" if command.options.has("--system") else command.options.value("-f --file")

def _setting(disk, command, words):
    """git config NAME VALUE holds for the commands after it."""
    path = _settings_file(disk, command)
    if path and _changes_a_setting(command.options, words):
        write(disk, command, path, "meta")
    if len(words) == 2 and words[0].startswith("alias."):
        disk.settings.append("=".join(words))
    return True

def _keys(disk, command, _words):
    """ssh-keygen makes or changes a key, or forgets a host, unless it only prints."""
    options, folder = command.options, disk.ctx.user_home + "/.ssh/"
    if not options.has("-l -y -e -i -F -B -L -Q -Y -s -r -A -? --help"):
        usual = "known_hosts" if options.has("-R -H") else "id_" + (options.value("-t") or "ed25519")
        write(disk, command, options.value("-f") or folder + usual, "meta")
    return True

def _profile(disk, command, words):
    """It sets itself up in the profile of the shell that it is told, or else of the person's."""
    name = (words + [env.get("SHELL") or "bash"])[0].rpartition("/")[2]
    profile = {"zsh": ".zshrc", "fish": ".config/fish/config.fish"}.get(name, ".bashrc")
    write(disk, command, disk.ctx.user_home + "/" + profile, "meta")
    return True

def _which(_disk, command, words):
    command.output = "\n".join(words)
    return True

def _path(_disk, command, words):
    """Scripts find their neighbours with dirname and realpath."""
    if len(words) == 1 and shell.known(words[0]):
        command.output = shell.join(command.cwd, words[0] + ("/.." if command.program == "dirname" else ""))
    return True

def _temporary(_disk, command, _words):
    command.output = TEMPORARY
    return True

def _decode(_disk, command, words):
    if command.input and not words and command.options.has("-d -D --decode"):
        command.output = shell.decode(command.input, "utf-8")
    return False

_EFFECTS = {
    "content": _content,
    "copy": _copy,
    "dd": _dd,
    "decode": _decode,
    "extract": _extract,
    "first": _first,
    "in-place": _in_place,
    "keys": _keys,
    "last": _last,
    "names": _names,
    "open": _open,
    "patch": _patch,
    "path": _path,
    "second": _second,
    "profile": _profile,
    "setting": _setting,
    "tee": _tee,
    "temporary": _temporary,
    "which": _which,
}
