"""Whether the person asked for a check to be weakened: in this task's prompt, or by a yes to the agent's offer."""

load("//base/record.star", "add_step", "session_steps")

_LONGEST, _PLAN_LENGTH = 8000, 2000

def _words_in(said):
    """Its words, with names such as parseDate both whole and in parts."""
    parted = re.sub(r"([a-z])([A-Z])", "${1} ${2}", said)
    return set([match[0] for match in re.find_all(r"[a-z]{3,}", (said + " " + parted).lower())])

def _mark(word):
    return text.hash(word.removesuffix("s"))[:8]

def _object_of(settings, order):
    """What follows the verb; or all of it, where the thing comes first, as in "that test can be removed"."""
    verb = re.search(settings.requests.delete, order)[0]
    return order if verb.endswith("ed") or text.has_han(verb) else order[order.find(verb):]

def _removals(settings, said):
    """["delete"] if tests may go, else the marks of what is to. A long plan may remove anything."""
    orders = [order for order in re.split(settings.next_order, said) if re.test(settings.requests.delete, order)]
    objects = " ".join([_object_of(settings, order) for order in orders])
    if len(said) > _PLAN_LENGTH or re.test(settings.removes_tests, objects):
        return ["delete"]
    return [_mark(word) for word in _words_in(objects) if word not in settings.empty_words][:50]

def _requests(ctx, said):
    """What the text asks for, but not in a clause that forbids it: "skip", "delete", "hook", and marks of words."""
    settings, lower = ctx.settings.weakened, text.cut(said, _LONGEST).lower()
    if not any([hint in lower for hint in settings.request_hints]):
        return []
    lower = re.sub(settings.forbidding, " ", lower)
    asked = [how for how, pattern in settings.requests.items() if re.test(pattern, lower)]
    return [how for how in asked if how != "delete"] + (_removals(settings, lower) if "delete" in asked else [])

def _leave(ctx):
    """What this task's prompts ask for. One that agrees takes in the offer before it, and the task before it."""
    prompts, offers, asked = session_steps(ctx, "prompt"), session_steps(ctx, "offer"), []
    for prompt, before in reversed(list(zip(prompts, [None] + prompts))):
        asked += _requests(ctx, prompt["text"])
        agrees = re.test(ctx.settings.weakened.agreeing, prompt["text"])
        if not before or before["task"] != prompt["task"] and not agrees:
            break
        earlier = [offer for offer in offers if offer["number"] < prompt["number"]]
        asked += earlier[-1]["leave"] if earlier and earlier[-1]["number"] >= before["number"] else []
    return asked

def note_offer(ctx, closing):
    if "?" in closing.text or "？" in closing.text:
        add_step(ctx, "offer", leave = _requests(ctx, text.tail(closing.text, 1000)))

def was_asked(ctx, how):
    """Leave to delete a test is also leave to empty it."""
    return ("delete" if how == "empty" else how) in _leave(ctx)

def mentions_what_is_to_go(ctx, test):
    asked = _leave(ctx)
    return bool(asked) and any([_mark(word) in asked for word in _words_in(test[:20000])])
