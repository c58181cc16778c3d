"""What counts as changing the guard. The names are settings, under [protection]."""

_changes_entry = lazy("//protection/host_settings.star", "changes_entry")
_removes_guard = lazy("//protection/host_plugins.star", "removes_guard")

def _needs_yes(key, what, **details):
    return approval(key, signature = "self-protection", category = "system", targets = [what], rank = "self-protection", **details)

def _name(path):
    return path.replace("\\", "/").rpartition("/")[2].lower().removesuffix(".exe")

def _guards_own(ctx):
    """Returns a test of paths. It is built once, because a call may write thousands."""
    protection = ctx.settings.protection
    folders = [ctx.guard_home, ctx.state_dir] + ctx.rules_dirs + [env.get(name) for name in protection.path_variables]
    folders = [files.resolve(folder) for folder in folders if folder]
    beside = ctx.program.rpartition("/")[0]
    programs = ["%s/%s%s" % (beside, name, suffix) for name in protection.programs for suffix in ("", ".exe")]
    return lambda path: path in programs or files.match(protection.paths, path) or any([files.within(path, folder) for folder in folders])

def _write_findings(ctx, call, writes):
    protection, is_the_guards = ctx.settings.protection, _guards_own(ctx)
    host_settings, host_folders = protection.host_settings, tuple(["/" + name for name in protection.host_folders])

    def is_protected(write):
        is_the_hosts = files.match(host_settings, write.path) or write.how in ("delete", "move") and write.path.endswith(host_folders)
        return is_the_guards(write.path) or is_the_hosts and _changes_entry(ctx, call, write)

    return [_needs_yes("protected-file", w.path, target = files.relative(w.path)) for w in writes if is_protected(w)]

def _guard_arguments(protection, command):
    """The words after the guard's program, with its global options left out; None for another program."""
    argv = command.argv
    if command.program == "go" and argv[1:2] == ["run"]:
        argv = [word for word in argv[2:] if not word.startswith("-") or word.startswith("--")]
    if not argv or _name(argv[0].rstrip("/").partition("@")[0]) not in protection.programs:
        return None
    if "--help" in argv or "-h" in argv or "--dry-run" in argv:
        return None
    return [word for before, word in zip(argv, argv[1:]) if not word.startswith("-") and before not in protection.valued_options]

def _command_finding(ctx, command):
    protection = ctx.settings.protection
    if command.program in protection.plugin_managers and _removes_guard(ctx, command):
        return _needs_yes("protected-command", command.program + " plugin")
    words = _guard_arguments(protection, command)
    if not words:
        return None
    if words[0] in protection.human_commands:
        return deny("human-command", text = text.cut(command.text, 120), evidence = command.text, final = True, rank = "forbidden", signature = "self-protection", category = "system")
    spelt = " ".join(words)
    if spelt == "codex danger on":
        return _needs_yes("protected-danger", spelt)
    exports_into_guard = words[:2] == ["rules", "export"] and any([_guards_own(ctx)(files.resolve(w, command.cwd)) for w in words[2:]])
    if exports_into_guard or any([text.glob(pattern, spelt) for pattern in protection.changing_commands]):
        return _needs_yes("protected-command", spelt)
    return None

def protection_findings(ctx, call):
    in_scripts = [inner for command in call.commands for inner in command.inner]
    writes = call.writes + [write for inner in in_scripts for write in inner.writes]
    findings = _write_findings(ctx, call, writes) if writes else []
    findings += [_command_finding(ctx, command) for command in call.commands + in_scripts if not command.remote]
    if call.guard_tool == "codex_danger" and call.args.get("enabled"):
        findings.append(_needs_yes("protected-danger", "codex danger on"))
    return [finding for finding in findings if finding]
