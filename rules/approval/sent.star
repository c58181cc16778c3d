"""The prompts that an agent has scheduled or sent. A host may deliver them just as if a person had typed them."""

# By the hash of their text. See _EXPECTED for an entry.
_own = store("approval.sent", limit = 500)

# Those for another session, by the hash of its id and their text.
_addressed = shared("approval.addressed", limit = 4096)

_EXPECTED = {
    "at": 0,
    "due": 0,  # how often it was sent and has not come
    "repeats": False,
    "listed": False,  # by the host, at a stop
    "over": False,  # it has come or gone unlisted once since it was listed
}

_HOUR = 60 * 60 * 1000
_LONGEST_ADDRESS, _MOST_ADDRESSES, _MOST_LINES = 200, 8, 50

def _key(prompt):
    return text.hash(text.one_line(prompt).lower())

def _address(session, key):
    return text.hash(session.strip().lower(), key)

def _is_expected(ctx, entry):
    if not entry:
        return False
    return entry["repeats"] or entry["listed"] or ctx.now - entry["at"] <= ctx.settings.prompts.expected_hours * _HOUR

def _once_more(ctx, earlier, repeats):
    earlier = earlier if _is_expected(ctx, earlier) else _EXPECTED
    return _EXPECTED | {"at": ctx.now, "due": earlier["due"] + 1, "repeats": repeats or earlier["repeats"]}

def _members(value):
    if type(value) == "dict":
        return value.values()
    return value if type(value) == "list" else [value]

def _texts(values):
    """The texts among the values, and those one level down."""
    return [member for value in values for member in _members(value) if type(member) == "string" and member.strip()]

def _may_be_address(word):
    return len(word) <= _LONGEST_ADDRESS and " " not in word

def note_sent(ctx, call):
    """Hosts differ in which argument names the receiving session, so any other short one may."""
    roles = call.spec["sends_prompt"]
    repeats = any([text.glob(pattern, call.tool.lower()) for pattern in ctx.settings.prompts.repeating_tools])
    others = _texts([value for name, value in call.args.items() if name not in roles])
    sessions = [other for other in others if _may_be_address(other) and other != ctx.session]
    for key in set([_key(prompt) for prompt in _texts([call.args.get(role) for role in roles])]):
        _own(ctx).put(key, _once_more(ctx, _own(ctx).get(key), repeats))
        for address in [_address(session, key) for session in sessions[:_MOST_ADDRESSES]]:
            _addressed(ctx).put(address, _once_more(ctx, _addressed(ctx).get(address), repeats))

def note_listed(ctx, scheduled):
    """Takes in what the host says, at a stop, that it will send, and forgets what can no longer come."""
    listed = [_key(prompt) for prompt in scheduled]
    for key in listed:
        _own(ctx).put(key, (_own(ctx).get(key) or _EXPECTED) | {"listed": True, "over": False})
    for key, entry in _own(ctx).items():
        if key in listed:
            continue
        if entry["listed"] and not entry["over"]:
            _own(ctx).put(key, entry | {"over": True})  # it may have fired during this turn, and wait in the queue
        elif entry["listed"] or not (entry["due"] or entry["repeats"]):
            _own(ctx).delete(key)

def _was_sent(ctx, key):
    return _is_expected(ctx, _own(ctx).get(key)) or _is_expected(ctx, _addressed(ctx).get(_address(ctx.session, key)))

def _line_keys(words):
    return [_key(line) for line in words.splitlines()[:_MOST_LINES] if line.strip()]

def share_sent(ctx, prompt, words):
    """Whether "all" of a prompt is an agent's text, a "part" or "". Hosts join queued prompts by lines."""
    if any([_was_sent(ctx, _key(whole)) for whole in set([prompt, words])]):
        return "all"
    lines = [_was_sent(ctx, key) for key in _line_keys(words)] if "\n" in words else []
    if not any(lines):
        return ""
    return "all" if all(lines) else "part"

def _come(entry):
    return entry | {"due": max(0, entry["due"] - 1), "over": True}

def note_arrival(ctx, prompt, words):
    """A text that has come is still the agent's until the next stop."""
    for key in set([_key(prompt), _key(words)] + _line_keys(words)):
        address = _address(ctx.session, key)
        own, addressed = _own(ctx).get(key), _addressed(ctx).get(address)
        if _is_expected(ctx, addressed):
            _own(ctx).put(key, _come(addressed | {"due": addressed["due"] + (own or _EXPECTED)["due"]}))
            _addressed(ctx).delete(address)
        elif own:
            _own(ctx).put(key, _come(own))
