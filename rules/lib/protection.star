"""What counts as changing the guard. The names are settings, under [protection]."""

_changes_entry = lazy("//lib/host_settings.star", "changes_entry")

def _needs_yes(key, what, **details):
    return approval(key, signature = "self-protection", category = "system", targets = [what], priority = 82, **details)

def _name(path):
    return path.replace("\\", "/").rpartition("/")[2].lower().removesuffix(".exe")

def _is_the_guards(ctx, path):
    protection = ctx.settings.protection
    if any([files.match(glob, path) for glob in protection.paths]):
        return True
    if _name(path) in protection.programs and path.rpartition("/")[0] == files.resolve(ctx.program).rpartition("/")[0]:
        return True
    places = [ctx.guard_home, ctx.state_dir] + ctx.rules_dirs + [env.get(name) for name in protection.path_variables]
    return any([files.within(path, files.resolve(place)) for place in places if place])

def _write_finding(ctx, call, write):
    protection = ctx.settings.protection
    is_host_file = any([files.match(glob, write.path) for glob in protection.host_settings])
    is_host_folder = write.how in ("delete", "move") and _name(write.path) in protection.host_folders
    if _is_the_guards(ctx, write.path) or (is_host_file or is_host_folder) and _changes_entry(ctx, call, write):
        return _needs_yes("protected-file", write.path, target = files.relative(write.path))
    return None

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
    words = _guard_arguments(protection, command)
    if not words:
        return None
    if words[0] in protection.human_commands:
        return deny("human-command", text = text.cut(command.text, 120), evidence = command.text, final = True, priority = 99, signature = "self-protection", category = "system")
    spelt = " ".join(words)
    if spelt == "codex danger on":
        return _needs_yes("protected-danger", spelt)
    exports_into_guard = words[:2] == ["rules", "export"] and any([_is_the_guards(ctx, files.resolve(w, command.cwd)) for w in words[2:]])
    if exports_into_guard or any([text.glob(pattern, spelt) for pattern in protection.changing_commands]):
        return _needs_yes("protected-command", spelt)
    return None

def protection_findings(ctx, call):
    in_scripts = [inner for command in call.commands for inner in command.inner]
    findings = [_write_finding(ctx, call, write) for write in call.writes + [w for inner in in_scripts for w in inner.writes]]
    findings += [_command_finding(ctx, command) for command in call.commands + in_scripts if not command.remote]
    if call.guard_tool == "codex_danger" and call.args.get("enabled"):
        findings.append(_needs_yes("protected-danger", "codex danger on"))
    return [finding for finding in findings if finding]
