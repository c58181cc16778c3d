"""What counts as changing the guard. The names are settings, under [protection]."""

load("//protection/guard_commands.star", "acting_words", "as_typed", "program_name")

_changes_entry = lazy("//protection/host_settings.star", "changes_entry")
_removes_guard = lazy("//protection/host_plugins.star", "removes_guard")

def _needs_yes(key, what, **details):
    risk = dict(signature = "self-protection", category = "system", targets = [what])
    return approval(key, rank = "self-protection", **(risk | details))

def _guards_own(ctx):
    """Returns a test of paths, in any letter case. It is built once, because a call may write thousands."""
    protection = ctx.settings.protection
    folders = [ctx.guard_home, ctx.state_dir] + ctx.rules_dirs + [env.get(name) for name in protection.path_variables]
    folders = [files.resolve(folder).lower() for folder in folders if folder]
    beside = ctx.program.rpartition("/")[0].lower()
    programs = ["%s/%s%s" % (beside, name, suffix) for name in protection.programs for suffix in ("", ".exe")]

    def is_the_guards(path):
        lower = path.lower()
        found = lower in programs or _matches(protection.paths, path) or any([files.within(lower, f) for f in folders])
        return found and not _is_case_paper(ctx, path)

    return is_the_guards

def _is_case_paper(ctx, path):
    """The case file and the lessons are the agent's to add to, also where they are kept in the guard's home."""
    return path.endswith(".md") and path.rpartition("/")[0] == files.resolve(".ai", ctx.storage)

def _matches(patterns, path):
    lower = path.lower()
    return files.match(patterns, path) or lower != path and files.match(patterns, lower)

def _write_findings(ctx, call, writes):
    protection, is_the_guards = ctx.settings.protection, _guards_own(ctx)
    host_folders = tuple(["/" + name for name in protection.host_folders])

    def is_protected(write):
        takes_folder = write.how in ("delete", "move") and write.path.lower().endswith(host_folders)
        is_the_hosts = takes_folder or _matches(protection.host_settings, write.path)
        return is_the_guards(write.path) or is_the_hosts and _changes_entry(ctx, call, write)

    return [_needs_yes("protected-file", w.path, target = files.relative(w.path)) for w in writes if is_protected(w)]

def _forbidden(command):
    return deny(
        "human-command",
        text = text.cut(command.text, 120),
        evidence = command.text,
        final = True,
        rank = "forbidden",
        signature = "self-protection",
        category = "system",
    )

def _guard_command_finding(ctx, command, words):
    protection = ctx.settings.protection
    spelt = " ".join(words).lower()
    if words[0].lower() in protection.human_commands:
        return _forbidden(command)
    if spelt == "codex danger on":
        return _needs_yes("protected-danger", spelt)
    exported_to = words[2:] if spelt.startswith("rules export ") else []
    exports_into_guard = any([_guards_own(ctx)(files.resolve(folder, command.cwd)) for folder in exported_to])
    if exports_into_guard or any([text.glob(pattern, spelt) for pattern in protection.changing_commands]):
        return _needs_yes("protected-command", spelt)
    return None

def _spellings(word):
    """A word without its value and, if it may be a cluster such as -pc, each of its flags."""
    name = word.partition("=")[0]
    is_cluster = re.test(r"^-[a-zA-Z]{2,}$", name)
    return [name] + (["-" + letter for letter in name[1:].elems()] if is_cluster else [])

def _prompts_a_session(protection, program, command):
    """A host takes a prompt on its command line for the person's, so an agent could say yes to itself."""
    resuming = protection.resuming_words.get(program)
    if not resuming:
        return False
    words = [spelling for word in command.argv[1:] for spelling in _spellings(word)]
    return any([word in resuming for word in words]) and "--help" not in words

def _command_findings(ctx, command):
    protection = ctx.settings.protection
    argv = as_typed(protection, command)
    program = program_name(argv[0]) if argv else ""
    if _prompts_a_session(protection, program, command):
        return [_needs_yes("protected-prompt", program + " prompt")]
    if program not in protection.plugin_managers:
        return [_guard_command_finding(ctx, command, words) for words in acting_words(protection, command)]
    spelt = " ".join([program] + argv[1:]).lower()
    if _removes_guard(ctx, command) or any([text.glob(pattern, spelt) for pattern in protection.disabling_commands]):
        return [_needs_yes("protected-command", program + " plugin")]
    return []

def protection_findings(ctx, call):
    in_scripts = [inner for command in call.commands for inner in command.inner]
    writes = call.writes + [write for inner in in_scripts for write in inner.writes]
    findings = _write_findings(ctx, call, writes) if writes else []
    for command in call.commands + in_scripts:
        if not command.remote:
            findings += _command_findings(ctx, command)
    if call.guard_tool == "codex_danger" and call.args.get("enabled"):
        findings.append(_needs_yes("protected-danger", "codex danger on"))
    return [finding for finding in findings if finding]
