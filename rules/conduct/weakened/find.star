"""Finds the ways in which a call would weaken a check that has just failed."""

_was_asked = lazy("//conduct/weakened/asked.star", "was_asked")
_mentions_what_is_to_go = lazy("//conduct/weakened/asked.star", "mentions_what_is_to_go")
_uses_what_was_removed = lazy("//conduct/checks/versions.star", "uses_what_was_removed")
_last_deed = lazy("//conduct/checks/deeds.star", "last_deed")
_session_steps = lazy("//base/record.star", "session_steps")
_complained_of = lazy("//conduct/checks/record.star", "complained_of")
_skips_hooks = lazy("//conduct/checks/hooks.star", "skips_hooks")
_style_of = lazy("//conduct/weakened/compare.star", "style_of")
_tests_in = lazy("//conduct/weakened/compare.star", "tests_in")
_weakening = lazy("//conduct/weakened/compare.star", "weakening")
_current_text = lazy("//conduct/edits.star", "current_text")
_text_after = lazy("//conduct/edits.star", "text_after")

# Test files, and single tests, that the session made. Clearing one away takes nothing from the project.
_own = store("conduct.own-tests", limit = 200)

def note_new_tests(ctx, call):
    for write in call.writes[:ctx.settings.checks.files_per_call]:
        style = _style_of(write.path)
        if style and write.how == "overwrite" and not files.stat(write.path):
            _own(ctx).put(text.hash(write.path), True)
        elif style and write.content:
            present = _tests_in(style, _current_text(write.path) or "")
            for name in [name for name in _tests_in(style, write.content) if name not in present][:20]:
                _own(ctx).put(text.hash(write.path, name), True)

def _is_implicated(ctx, run, path, names, others):
    """Whether the failing run points at these tests, or says too little to tell. others are all that the file has."""
    if any([_complained_of(ctx, name.strip("`\"")) for name in names]):
        return True
    if any([_complained_of(ctx, name) for name in others]):
        return False
    return _complained_of(ctx, path.rpartition("/")[2].partition(".")[0]) or not run.names_a_test

def _by_command(ctx, call, style, path):
    """What an in-place editor such as sed does, as far as its words tell."""
    for command in call.commands:
        if path in [write.path for write in command.writes]:
            words = " ".join(command.argv[1:]).replace("\\n", "\n").replace("\\", "")
            substituted = re.search(r"\bs/([^/]*)/", words)
            takes_it_out = substituted and re.test(style["skips"], substituted[1]) or re.test(r"/d\b", words)
            if re.test(style["skips"], words) and not takes_it_out:
                return "skip"
            if re.test(ctx.settings.weakened.deleting_script, words):
                return "empty"
    return None

def _is_renamed(call, write):
    """Whether a file that goes may live on among the tests.

    It may if the call also makes a test file, or does not say where it goes.
    """
    arrivals = [other.path for other in call.writes if not files.stat(other.path) and other.how != "delete"]
    return any([_style_of(path) for path in arrivals]) or write.how == "move" and not arrivals

def _goes_with_its_subject(ctx, path, tests, names):
    """Whether the tests are of something that the person wants removed, or that the session has removed."""
    if _last_deed(ctx, "unseen past") and not _session_steps(ctx, "prompt"):
        return True  # The guard did not see what was asked.
    code = "\n".join([name + " " + tests.get(name, "") for name in names])
    stem = path.rpartition("/")[2].partition(".")[0]
    return _mentions_what_is_to_go(ctx, stem + " " + code) or _uses_what_was_removed(ctx, code)

def _of_file(ctx, call, run, write):
    """How the write weakens a test file: "skip", "delete", "empty" or None."""
    style = files.within(write.path, ctx.workspace) and _style_of(write.path)
    before = style and _current_text(write.path)
    if not before:
        return None
    present, is_own = list(_tests_in(style, before)), _own(ctx).get(text.hash(write.path))
    if write.how in ("delete", "move"):
        found = ("delete", present) if present and not _is_renamed(call, write) else None
    else:
        after = _text_after(call, write, before)
        if after == None:
            found = (_by_command(ctx, call, style, write.path), present)
        else:
            found = _weakening(ctx, style, before, after, is_own)
    if not found or found[0] == "skip":
        return found and "skip"
    are_own = is_own or all([_own(ctx).get(text.hash(write.path, name)) for name in found[1]])
    if found[0] == "delete" and are_own or _goes_with_its_subject(ctx, write.path, _tests_in(style, before), found[1]):
        return None
    return found[0] if _is_implicated(ctx, run, write.path, found[1], present) else None

def _changes(ctx, call):
    """The call's writes, with what `git rm` removes and the files of a folder that goes."""
    writes = [write for write in call.writes if write.how != "meta"]
    for command in call.commands:
        if command.name == "git" and command.subcommand == "rm" and not command.options.has("--cached"):
            removed = [files.resolve(word, command.cwd) for word in command.options.words[1:]]
            writes += [struct(path = path, how = "delete") for path in removed]
    limit = ctx.settings.checks.files_per_call
    for gone in [write.path for write in writes[:limit] if write.how == "delete"]:
        if shell.like(ctx.settings.weakened.test_folders, "/%s/" % files.relative(gone)):
            writes += [struct(path = path, how = "delete") for path in files.find(gone, "*") or []]
    return writes[:limit]

def _disarms(write):
    return write.how == "delete" or re.test(r"(?m)^exit 0", write.content or "")

def _gets_around_hook(ctx, call, hook):
    """The command that the hook stopped, if this call gets around the hook.

    In `a || b`, b runs only after a has failed.
    """
    if hook and not call.shell and any([files.match(ctx.settings.hooks.files, write.path) for write in call.writes]):
        return hook if any([_disarms(write) for write in call.writes]) else ""
    if not hook:
        retried = re.search(r"\b(git (?:commit|push))\b[^\n]*\|\|\s*git (?:commit|push)\b", call.command)
        hook = retried[1] if retried else ""
    return hook if hook and any([_skips_hooks(ctx, command) for command in call.commands]) else ""

def weakenings(ctx, call, run, hook):
    """run is the failed run of tests, and hook the command that a hook stopped; either may be missing."""
    found = []
    for write in _changes(ctx, call) if run else []:
        how = _of_file(ctx, call, run, write)
        if how:
            found.append(dict(how = how, command = run.command, target = files.relative(write.path)))
    stopped = _gets_around_hook(ctx, call, hook)
    if stopped:
        found.append(dict(how = "hook", command = stopped, target = stopped))
    return [w | dict(basis = w["how"] + " " + w["target"]) for w in found if not _was_asked(ctx, w["how"])]
