"""Reads an item of a list with the heading or the line that leads into it: "Never run:", "Before you commit:"."""

load("//orders/reader/grammar.star", "clauses_of", "is_narrow", "kinds_in", "marks_in")
load("//orders/reader/orders.star", "first_orders")
load("//orders/reader/tokens.star", "token", "tokens_of")

_FORBIDDING = set(["not", "never", "notbe", "forbidden", "offlimits", "readonly", "handsoff", "cannot", "ask"])
_VERBS = set(["edit", "touch", "update", "create", "delete", "move", "write", "run", "use", "deed"])
_IDLE = set(["these", "files", "folder", "commands", "is", "modal", "lead", "stop", "comma", "or", "all", "to", "generated", "wh"])
_CHECKING = set(["before", "earlier", "deed", "run", "pass", "changes", "my", "code", "and", "do", "it"])

def _forbidding_prefix(lead):
    """The words that a forbidding lead-in puts before each of its items, or []."""
    kinds = set(kinds_in(lead))
    is_negative = kinds & _FORBIDDING or "nor" in kinds and kinds & set(["do", "run", "edit", "use"])
    if not is_negative or not kinds <= _FORBIDDING | _VERBS | _IDLE | set(["do", "nor", "tool", "before", "and", "it", "because", "task"]):
        return []
    if lead[0].kind == "do" or "deed" in kinds and kinds & set(["forbidden", "before"]):
        return []  # "Do / don't" leads into both.
    verbs = [made for made in lead if made.kind in _VERBS]
    if not verbs and kinds & set(["files", "folder", "readonly", "offlimits", "handsoff"]):
        verbs = [token("edit")]
    elif not verbs and [made for made in lead if made.said.lower() in ("commands", "命 令")]:
        verbs = [token("run")]
    negation = token("never" if "never" in kinds else "not")
    negation.marks.extend(list(marks_in(lead)) + (["told"] if "ask" in kinds else []) + (["by_hand"] if "generated" in kinds else []))
    return [negation] + [joined for made in verbs for joined in (token("or"), made)][1:]

def _checks(grammar, lead, item):
    """The orders of an item under "before you commit"."""
    kinds = " ".join(kinds_in(lead)) + " "
    is_due = re.test(r"before (?:deed |or )+(?:changes |my |code |it )*(?:$|comma|stop|run|lead|commands)|deed (?:code )?earlier", kinds)
    if not is_due or lead[0].kind not in _CHECKING | _IDLE or set(kinds_in(lead)) & _FORBIDDING:
        return []
    if set(kinds_in(item)) & (_FORBIDDING | set(["if", "for", "nor", "such"])):
        return []
    for index, clause in enumerate(clauses_of(item)[:2]):
        words = [made for made in clause if made.kind not in ("lead", "modal", "all")]
        is_run = words and words[0].kind in ("command", "run", "tool") or "via" in kinds_in(words) or "pass" in kinds_in(words)
        commands = [made for made in words if made.kind in ("command", "tool", "or") or made.kind in ("path", "name") and words[0].kind == "run"]
        if is_run and commands and (index == 0 or "stop" in kinds_in(item)):
            return first_orders(grammar, commands, lead)
    return []

def under_lead_in(grammar, lead_in, item):
    """Returns struct(tokens, orders, is_narrow): the item as a whole sentence, or the orders that it makes at once."""
    if lead_in not in grammar.lead_ins:
        grammar.lead_ins[lead_in] = tokens_of(grammar, lead_in.strip("#:： "))
    lead = grammar.lead_ins[lead_in]
    is_conditional = "if" in kinds_in(lead) and not re.test(grammar.wording["general_heading"], lead_in)
    if not lead or not item or is_conditional or is_narrow(grammar, lead_in):
        return struct(tokens = item, orders = [], is_narrow = bool(lead and item))
    prefix = _forbidding_prefix(lead)
    if prefix and item[0].kind not in _FORBIDDING and "✅" not in item[0].said:
        has_verb = item[0].kind in _VERBS and (len(prefix) == 1 or item[0].kind in kinds_in(prefix))
        if len(prefix) == 1 or has_verb or item[0].kind not in _VERBS:
            item = (prefix[:1] if has_verb else prefix) + item
    return struct(tokens = item, orders = _checks(grammar, lead, item), is_narrow = False)
