"""Reads an item of a list with the heading or the line that leads into it: "Never run:", "Before you commit:"."""

load("//orders/reader/grammar.star", "clauses_of", "is_narrow", "kinds_in", "marks_in", "spelt")
load("//orders/reader/running.star", "first_orders")
load("//orders/reader/tokens.star", "token", "tokens_of")

def _classes(names):
    return set(names.split())

_FORBIDDING = _classes("not never notbe forbidden offlimits readonly handsoff cannot ask")
_VERBS = _classes("edit touch update create delete move write run use deed")
_IDLE = _classes("these files code folder commands is modal lead stop comma or and all to generated wh do it")

def _implied_verbs(lead):
    kinds = set(kinds_in(lead))
    if kinds & _classes("files folder readonly offlimits handsoff"):
        return [token("edit")]
    return [token("run")] if any([made.said.lower() in ("commands", "命 令") for made in lead]) else []

def _without_title(lead):
    """ "Boundaries - do not modify" names files whatever its title. Under "Tests - do not run" the title may narrow."""
    titled = re.search(r"^((?:word ){1,3}(?:files |folder )?stop )(?:not|never) (?:edit|touch) $", spelt(lead))
    return lead[len(titled[1].split()):] if titled else lead

def _forbidding_prefix(lead):
    """The words that a forbidding lead-in puts before each of its items, or []."""
    kinds = set(kinds_in(lead))
    is_negative = kinds & _FORBIDDING or "nor" in kinds and kinds & _classes("do run edit use")
    if not is_negative or not kinds <= _FORBIDDING | _VERBS | _IDLE | _classes("nor tool before because task"):
        return []
    if lead[0].kind == "do" or "deed" in kinds and kinds & _classes("forbidden before"):
        return []  # "Do / don't" leads into both.
    negation = token("never" if "never" in kinds else "not")
    negation.marks.extend(marks_in(lead))
    negation.marks.extend([mark for kind, mark in (("ask", "told"), ("generated", "by_hand")) if kind in kinds])
    verbs = [made for made in lead if made.kind in _VERBS] or _implied_verbs(lead)
    return [negation] + [joined for made in verbs for joined in (token("or"), made)][1:]

def _commands_to_run(clause):
    words = [made for made in clause if made.kind not in ("lead", "modal", "all")]
    if not re.test(r"^(?:command|run|tool) |\b(?:via|pass) ", spelt(words)):
        return []
    named = ("command", "tool", "or") + (("path", "name") if words[0].kind == "run" else ())
    return [made for made in words if made.kind in named]

def _checks(grammar, lead, item):
    """The orders of an item under "before you commit". It may have a label: "Lint: `make lint`"."""
    due = r"before (?:deed |or )+(?:changes |my |code |it )*(?:$|comma|stop|run|lead|commands)|deed (?:code )?earlier"
    is_optional = set(kinds_in(lead)) & (_FORBIDDING | _classes("permit look"))
    is_instruction = lead[0].kind in _IDLE | _classes("before deed run") and not is_optional
    is_plain = not set(kinds_in(item)) & (_FORBIDDING | _classes("if for nor such"))
    if not (is_instruction and is_plain and re.test(due, spelt(lead))):
        return []
    for clause in clauses_of(item)[:2 if "stop" in kinds_in(item) else 1]:
        if _commands_to_run(clause):
            return first_orders(grammar, _commands_to_run(clause), lead)
    return []

def under_lead_in(grammar, lead_in, item):
    """Returns struct(tokens, orders, is_narrow): the item as a whole sentence, or the orders that it makes at once."""
    if lead_in not in grammar.lead_ins:
        grammar.lead_ins[lead_in] = tokens_of(grammar, lead_in.strip("#:： "))
    lead = grammar.lead_ins[lead_in]
    is_conditional = "if" in kinds_in(lead) and not re.test(grammar.wording["general_heading"], lead_in)
    if not lead or not item or is_conditional or is_narrow(grammar, lead_in):
        return struct(tokens = item, orders = [], is_narrow = bool(lead and item))
    prefix = _forbidding_prefix(_without_title(lead))
    if prefix and item[0].kind not in _FORBIDDING:
        has_verb = item[0].kind in _VERBS and (len(prefix) == 1 or item[0].kind in kinds_in(prefix))
        if len(prefix) == 1 or has_verb or item[0].kind not in _VERBS:
            item = (prefix[:1] if has_verb else prefix) + item
    return struct(tokens = item, orders = _checks(grammar, lead, item), is_narrow = False)
