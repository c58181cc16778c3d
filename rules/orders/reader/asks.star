"""What a prompt asks for or permits. That lifts orders, so here the reader is generous.

An ask is a dict:

  changes, edits  it asks to change files; and with a verb that means editing
  places          the terms of the files to change
  runs            commands, and "@" with a thing's id
  names           the branches and files that it names
  direct          it is an imperative, under no condition
  permits         it allows, and does not merely ask this once
"""

load("//orders/reader/changing.star", "CHANGING", "NAMING", "term_of")
load("//orders/reader/running.star", "names_in")
load("//orders/reader/shapes.star", "has", "kinds_in", "marks_in", "only_has", "opens")
load("//orders/reader/spans.star", "clauses_of", "those_of", "up_to", "without")
load("//orders/reader/tokens.star", "token")

_CHANGING = CHANGING + "make work "
_NEGATIVE = "not never no nor notbe cannot handsoff offlimits alone forbidden"

def _places(clause, verbs):
    """A thing that is to be fixed or made to pass, as tests are, is not thereby to be edited."""
    edits_things = without(verbs, "fix make") and not has(clause, "pass") or has(clause, "permit")
    named = [made for before, made in zip([""] + kinds_in(clause), clause) if before != "from"]
    return [term_of(made) for made in those_of(named, NAMING if edits_things else "path name")]

def _with_implied(ids):
    for _ in range(2):
        ids = list(set(ids + [more for id in ids for more in tables.get("order_thing", id).get("implies", [])]))
    return ["@" + id for id in ids]

def _runs(clause, opening):
    things = [made for made in those_of(clause, "thing") if has(clause, "run") or made == opening]
    ids = [made.value for made in clause if made.kind == "deed" or made in things]
    if has(clause, "goods") and has(clause, "create permit") or "install" in ids:
        ids.append("dependency")
    named = "command" if opening.kind == "command" else ""
    named = "command tool path name" if has(clause, "run use via permit do") else named
    return _with_implied(ids) + [text.cut(made.said, 120) for made in those_of(clause, named)]

def _ask(clause, is_conditional, is_offer):
    is_han = any([text.has_han(made.said) for made in clause])
    if opens(clause, "no") and not is_han and opens(clause[1:], _CHANGING + "deed"):
        clause = clause[1:]  # "no commit it"
    if has(clause, _NEGATIVE) and not has(clause, "permit") or has(clause, "me") and not is_offer:
        return None
    rest, verbs = without(clause, "lead polite permit just only modal we") or clause, those_of(clause, _CHANGING)
    is_inquiry = has(clause, "wh") or opens(rest, "explain study look")
    changes = bool(opens(rest, _CHANGING) or (is_han or is_offer) and verbs and not is_inquiry)
    ask = dict(
        changes = changes,
        edits = has(verbs, "edit update create write"),
        places = _places(clause, verbs) if verbs and not is_inquiry or has(clause, "permit") else [],
        runs = _runs(clause, rest[0]) if not is_inquiry else [],
        names = names_in(clause),
        direct = not is_conditional and (changes or opens(rest, "deed run use command")),
        permits = has(clause, "permit") and not has(clause, "it"),
    )
    return ask if changes or ask["places"] or ask["runs"] or ask["permits"] else None

def asks_in(tokens, matches = [], is_offer = False):
    """matches are the sentence's orders. An offer is the agent's question, answered with a yes."""
    taken = [len(match.before) + index for match in matches for index in range(len(match.clause))]
    free = [made for index, made in enumerate(up_to(tokens, "without")) if index not in taken]
    is_conditional = has(tokens, "if") or "told" in marks_in(free)
    asks = []
    for clause in clauses_of(free):
        if asks and asks[-1] and only_has(clause, NAMING + "or folder"):
            asks[-1]["places"] += _places(clause, [token("edit")]) if asks[-1]["places"] else []
        else:
            asks.append(_ask(clause, is_conditional, is_offer))
    return [ask for ask in asks if ask]
