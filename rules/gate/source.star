"""The risks in a script or a source file that a call writes. Whatever passes here is judged again when it is run."""

load("//gate/risks.star", "judge_command")
load("//gate/written.star", "place_risks")
load("//shell/analyse.star", "walk")
load("//shell/paths.star", "is_temporary")
load("//shell/programs.star", "SHELLS")
load("//shell/scripts.star", "language_of")

_action_keys = lazy("//base/ledger.star", "action_keys")
_is_in_temporary_repository = lazy("//gate/temporary.star", "is_in_temporary_repository")
_was_refused = lazy("//base/ledger.star", "was_refused")

# A line that opens something which runs only when it is called.
_DEFINITION = r"\b(def|class|function|sub|module|export|exports|lambda|async)\b|=>|__main__|[=:]\s*\{\s*$"

# Enclosing lines are looked for this far back.
_MOST_LINES = 2000

def script_risks(ctx, write, cwd):
    before = files.read(write.path, ctx.settings.risk.substituted_bytes) or "" if write.how == "edit" else ""
    language = language_of(write.path, before or write.content, None)
    if not language:
        return []
    script = struct(path = write.path, digest = text.sha256(write.content), written = True)
    found = _risks(ctx, write.content, language, cwd, script)
    if found and before and language in SHELLS:
        # The lines of an edit use the variables that the rest of the file sets.
        in_context = _risks(ctx, before + "\n" + write.content, language, cwd, script)
        found = [pair for pair in found if not _is_temporary_in(ctx, in_context, pair[1])]
    if ctx.settings.strict:
        return [risk for _, risk in found]
    return [risk for command, risk in found if not _can_wait(ctx, write, language, command, risk)]

def _risks(ctx, content, language, cwd, script):
    """Each with its command. The scripts that this one would call are judged when it is run."""
    found = []
    for command in walk(ctx, content, language, cwd, script):
        risk = judge_command(ctx, command)
        risks = [risk] if risk else place_risks(ctx, command.touches, command.text, command) if command.touches else []
        found += [(command, risk) for risk in risks if risk.script.path == script.path]
    return found

def _clears_its_own(command, risk):
    if risk.category == "history":
        return not risk.signature.startswith("git-push") and _is_in_temporary_repository(command)
    return risk.category == "delete" and risk.targets and all([is_temporary(target) for target in risk.targets])

def _is_temporary_in(ctx, found, risk):
    same = [pair for pair in found if pair[1].text == risk.text]
    return not ctx.settings.strict and same and all([_clears_its_own(*pair) for pair in same])

def _can_wait(ctx, write, language, command, risk):
    if _clears_its_own(command, risk):
        return True
    if language in SHELLS or risk.redline or ctx.scratch:
        return False
    if _was_refused(ctx, _action_keys(risk.signature, risk.category, risk.targets)):
        return False
    is_local = risk.targets and all([path.startswith(ctx.workspace + "/") for path in risk.targets])
    return risk.category == "delete" and is_local or _is_only_defined(write, _call_of(command, language))

def _call_of(command, language):
    """The call in the source that starts a command."""
    for _ in range(32):
        if command.dialect == language or not command.parent:
            break
        command = command.parent
    return command

def _is_only_defined(write, call):
    """Whether each such call stands in a function or a class. Any other runs as soon as the file is imported."""
    pieces = write.content.split(call.text)
    starts = [call.text.join(pieces[:i]) for i in range(1, min(len(pieces), 16))]
    return bool(starts) and all([_is_enclosed(start, write.how == "edit") for start in starts])

def _is_enclosed(start, is_fragment):
    depth = len(start) + 1
    for line in reversed((start + "x").split("\n")[-_MOST_LINES:]):
        words = line.lstrip()
        if words and not words.startswith((")", "#", "//")) and len(line) - len(words) < depth:
            depth = len(line) - len(words)
            if re.test(_DEFINITION, words):
                return True
    return is_fragment and depth > 0
