"""What a prompt asks for or permits. That lifts orders, so here the reader is generous.

An ask is a dict:

  changes, edits  it asks to change files; and with a verb that means editing
  places          the terms of the files to change
  runs            commands, and "@" with a thing's id
  names           the branches and files that it names
  direct          it is an imperative, under no condition
  permits         it allows, and does not merely ask this once
"""

load("//orders/reader/changing.star", "term_of")
load("//orders/reader/grammar.star", "clauses_of", "kinds_in")
load("//orders/reader/running.star", "names_in")

_CHANGING = set(["edit", "touch", "update", "create", "write", "delete", "move", "fix", "make", "work"])
_NEGATIVE = set(["not", "never", "no", "nor", "notbe", "cannot", "handsoff", "offlimits", "alone", "forbidden"])
_OPENERS = ("lead", "polite", "permit", "just", "only", "modal", "we")

def _places(clause, verbs):
    """A thing that is to be fixed or made to pass, as tests are, is not thereby to be edited."""
    edits_things = verbs - set(["fix", "make"]) and "pass" not in kinds_in(clause) or "permit" in kinds_in(clause)
    named = ("path", "name", "thing") if edits_things else ("path", "name")
    pairs = zip([""] + kinds_in(clause), clause)
    return [term_of(made) for before, made in pairs if made.kind in named and before != "from"]

def _with_implied(ids):
    for _ in range(2):
        ids = list(set(ids + [more for id in ids for more in tables.get("order_thing", id).get("implies", [])]))
    return ["@" + id for id in ids]

def _runs(clause, opening):
    kinds = set(kinds_in(clause))
    is_run = kinds & set(["run", "use", "via", "permit", "do"])
    ids = [
        made.value
        for made in clause
        if made.kind == "deed" or made.kind == "thing" and ("run" in kinds or made == opening)
    ]
    if "goods" in kinds and kinds & set(["create", "permit"]) or "install" in ids:
        ids.append("dependency")
    named = ("command", "tool", "path", "name") if is_run else ("command",) if opening.kind == "command" else ()
    return _with_implied(ids) + [text.cut(made.said, 120) for made in clause if made.kind in named]

def _ask(clause, is_conditional, is_offer):
    kinds = kinds_in(clause)
    is_han = any([text.has_han(made.said) for made in clause])
    if kinds[0] == "no" and not is_han and set(kinds[1:2]) & (_CHANGING | set(["deed"])):
        clause, kinds = clause[1:], kinds[1:]  # "no commit it"
    if _NEGATIVE & set(kinds) and "permit" not in kinds or "me" in kinds and not is_offer:
        return None
    rest = [made for made in clause if made.kind not in _OPENERS] or clause
    verbs = _CHANGING & set(kinds)
    is_inquiry = "wh" in kinds or rest[0].kind in ("explain", "study", "look")
    opens = rest[0].kind in _CHANGING or (is_han or is_offer) and verbs and not is_inquiry
    ask = dict(
        changes = bool(opens),
        edits = bool(verbs & set(["edit", "update", "create", "write"])),
        places = _places(clause, verbs) if verbs and not is_inquiry or "permit" in kinds else [],
        runs = _runs(clause, rest[0]) if not is_inquiry else [],
        names = names_in(clause),
        direct = not is_conditional and bool(opens or rest[0].kind in ("deed", "run", "use", "command")),
        permits = "permit" in kinds and "it" not in kinds,
    )
    return ask if ask["changes"] or ask["places"] or ask["runs"] or ask["permits"] else None

def asks_in(tokens, matches = [], is_offer = False):
    """matches are the sentence's orders. An offer is the agent's question, answered with a yes."""
    kinds = kinds_in(tokens)
    end = kinds.index("without") if "without" in kinds else len(tokens)
    taken = [len(match.before) + index for match in matches for index in range(len(match.clause))]
    free = [made for index, made in enumerate(tokens[:end]) if index not in taken]
    is_conditional = "if" in kinds or any(["told" in made.marks for made in free])
    asks = []
    for clause in clauses_of(free):
        if asks and asks[-1] and set(kinds_in(clause)) <= set(["path", "name", "thing", "or", "folder"]):
            asks[-1]["places"] += _places(clause, set(["edit"])) if asks[-1]["places"] else []
        else:
            asks.append(_ask(clause, is_conditional, is_offer))
    return [ask for ask in asks if ask]
