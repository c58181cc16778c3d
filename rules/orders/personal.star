"""Which of their own settings the person has asked to have changed: in this task, or by a yes to the agent's offer."""

_direct_orders = lazy("//orders/sentences.star", "direct_orders")

# Each holds patterns for paths, and ids of signatures. The prompt itself is not kept.
_leave = section("orders.personal", {"asked": [], "offered": []})

_LONGEST = 8000

def _requested(ctx, said, is_offer = False):
    settings = ctx.settings.personal
    said = text.cut(said, _LONGEST).lower()
    if not any([hint in said for hint in settings.hints]):
        return []
    if is_offer:
        orders = [match[0] for match in re.find_all(r"(?:[^\n.?!。？！]|\.\S)+[?？]", said)]
    else:
        said = re.sub("(?:%s)([^?？\n]*?)吗?[?？]" % settings.polite, "${1}.", said.replace("别名", " alias "))
        orders = _direct_orders(said)

        # "My .zshrc is broken. Fix it."
        if len(orders) == 2 and re.test(settings.referring, orders[1]):
            orders.append(orders[1] + " " + orders[0])
    return [place for order in orders if re.test(settings.changing, order) for place in _places(settings, order)]

def _places(settings, clause):
    """The files that a clause names or, if it names none, the kinds that it speaks of."""
    paths = clause.replace("\\", "/").replace("ssh config", "ssh/config")
    named = ["*" + match[1].rstrip(".") + "/*" for match in re.find_all(settings.files, paths)]
    return named or [signature for signature, wording in settings.kinds.items() if re.test(wording, clause)]

def note_prompt(ctx, prompt):
    state = _leave(ctx)
    asked = _requested(ctx, prompt.words)
    if (state.asked or state.offered) and (not prompt.new_task or re.test(ctx.settings.personal.agreeing, prompt.text)):
        asked = list(set(asked + state.asked + state.offered)) if prompt.ruling not in ("no", "decline") else asked
    if asked != state.asked or state.offered:
        state.asked, state.offered = asked, []

def note_offer(ctx, closing):
    ending = text.tail(closing.text, 1000)
    if ("?" in ending or "？" in ending) and not closing.requests_approval:
        offered = _requested(ctx, ending, is_offer = True)
        if offered != _leave(ctx).offered:
            _leave(ctx).offered = offered

def _excuse(ctx, _call, risk):
    if (tables.get("signature", risk.signature) or {}).get("within") != "home":
        return ""
    asked = _leave(ctx).asked
    return "asked" if risk.signature in asked or all([shell.like(asked, path + "/") for path in risk.targets]) else ""

extension("excuse", "asked-for", _excuse)
