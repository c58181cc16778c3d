"""Whether the person asked for a check to be weakened: in this task's prompt, or by a yes to the agent's offer."""

# Lists of "skip", "delete" and "hook". The prompt itself is not kept.
_leave = section("conduct.leave", {"asked": [], "offered": []})

_LONGEST = 8000

def _requests(ctx, said):
    """What the text asks for, leaving out each clause that forbids it."""
    settings, lower = ctx.settings.weakened, text.cut(said, _LONGEST).lower()
    if not any([hint in lower for hint in settings.request_hints]):
        return []
    lower = re.sub(settings.forbidding, " ", lower)
    return [how for how, pattern in settings.requests.items() if re.test(pattern, lower)]

def note_prompt(ctx, prompt):
    state = _leave(ctx)
    asked = _requests(ctx, prompt.text)
    if (state.asked or state.offered) and (not prompt.new_task or re.test(ctx.settings.weakened.agreeing, prompt.text)):
        asked = list(set(asked + state.asked + state.offered))
    if asked != state.asked or state.offered:
        state.asked, state.offered = asked, []

def note_offer(ctx, closing):
    if "?" in closing.text or "？" in closing.text:
        _leave(ctx).offered = _requests(ctx, text.tail(closing.text, 1000))

def was_asked(ctx, how):
    """Leave to delete a test is also leave to empty it."""
    return ("delete" if how == "empty" else how) in _leave(ctx).asked
