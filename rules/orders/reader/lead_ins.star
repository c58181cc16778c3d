"""Reads an item of a list with the heading or the line that leads into it: "Never run:", "Before you commit:"."""

load("//orders/reader/grammar.star", "is_narrow")
load("//orders/reader/running.star", "first_orders")
load("//orders/reader/shapes.star", "fits", "has", "kinds_in", "marks_in", "only_has", "opens")
load("//orders/reader/spans.star", "clauses_of", "joined", "those_of", "without")
load("//orders/reader/tokens.star", "marked", "token", "tokens_of")

_FORBIDDING = "not never notbe forbidden offlimits readonly handsoff cannot ask "
_VERBS = "edit touch update create delete move write run use deed "
_IDLE = "these files code folder commands is modal lead stop comma or and all to generated wh do it "

def _implied_verbs(lead):
    if has(lead, "files folder readonly offlimits handsoff"):
        return [token("edit")]
    return [token("run")] if any([made.said.lower() in ("commands", "命 令") for made in lead]) else []

def _forbidding_prefix(lead):
    """The words that a forbidding lead-in puts before each of its items, or []."""

    # "Boundaries - do not modify" names files whatever its title. Under "Tests - do not run" the title may narrow.
    lead = lead[-2:] if fits(lead, r"^(?:word ){1,3}(?:files |folder )?stop (?:not|never) (?:edit|touch) $") else lead
    is_negative = has(lead, _FORBIDDING) or has(lead, "nor") and has(lead, "do run edit use")
    if not is_negative or not only_has(lead, _FORBIDDING + _VERBS + _IDLE + "nor tool before because task"):
        return []
    if opens(lead, "do") or has(lead, "deed") and has(lead, "forbidden before"):
        return []  # "Do / don't" leads into both.
    implied = [mark for kind, mark in (("ask", "told"), ("generated", "by_hand")) if has(lead, kind)]
    negation = marked(token("never" if has(lead, "never") else "not"), list(marks_in(lead)) + implied)
    return [negation] + joined([[verb] for verb in those_of(lead, _VERBS) or _implied_verbs(lead)], "or")

def _commands_to_run(clause):
    words = without(clause, "lead modal all")
    named = "command tool or " + ("path name" if opens(words, "run") else "")
    return those_of(words, named) if fits(words, r"^(?:command|run|tool) |\b(?:via|pass) ") else []

def _checks(grammar, lead, item):
    """The orders of an item under "before you commit". It may have a label: "Lint: `make lint`"."""
    due = r"before (?:deed |or )+(?:changes |my |code |it )*(?:$|comma|stop|run|lead|commands)|deed (?:code )?earlier"
    is_instruction = opens(lead, _IDLE + "before deed run") and not has(lead, _FORBIDDING + "permit look")
    if not is_instruction or has(item, _FORBIDDING + "if for nor such") or not fits(lead, due):
        return []
    steps = [_commands_to_run(clause) for clause in clauses_of(item)[:2 if has(item, "stop") else 1]]
    return first_orders(grammar, steps[0] or steps[-1], lead) if steps else []

def under_lead_in(grammar, lead_in, item):
    """Returns struct(tokens, orders, is_narrow): the item as a whole sentence, or the orders that it makes at once."""
    if lead_in not in grammar.lead_ins:
        grammar.lead_ins[lead_in] = tokens_of(grammar, lead_in.strip("#:： "))
    lead = grammar.lead_ins[lead_in]
    is_conditional = "if" in kinds_in(lead) and not re.test(grammar.wording["general_heading"], lead_in)
    if not lead or not item or is_conditional or is_narrow(grammar, lead_in):
        return struct(tokens = item, orders = [], is_narrow = bool(lead and item))
    prefix = _forbidding_prefix(lead)
    if prefix and not opens(item, _FORBIDDING):
        has_verb = opens(item, _VERBS) and (len(prefix) == 1 or has(prefix, item[0].kind))
        if has_verb or not opens(item, _VERBS):
            item = (prefix[:1] if has_verb else prefix) + item
    return struct(tokens = item, orders = _checks(grammar, lead, item), is_narrow = False)
