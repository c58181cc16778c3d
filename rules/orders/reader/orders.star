"""Makes orders of the clauses of a prompt that fit a form.

An order is a dict, whose kind says what else it has:

  change   place, hows, by_hand, spared: leave these files alone. A place is a list of terms that a path must all
           fit, each a path as it was typed, or "@" and a thing's id.
  nothing  hows, code_only, spared: change nothing, but for the spared places.
  commit   place: keep these files out of commits.
  run      command or thing; branches, instead, bare, installing, whole, alone, unless: do not run this.
  first    any_of, before: run one of these commands or things before those deeds.

A maker is f(grammar, match, context), where context is the tokens of the sentence before.
"""

load("//orders/reader/changing.star", "CHANGING_MAKERS", "NAMES", "VERBS")
load("//orders/reader/grammar.star", "kinds_in")
load("//orders/reader/running.star", "RUNNING_MAKERS")

def _without(grammar, match, context):
    """It binds only in a sentence that tells the agent what to do."""
    kinds = [kind for kind in kinds_in(match.before) if kind not in ("lead", "polite", "just")]
    is_imperative = kinds and kinds[0] in VERBS + ("work", "make", "look", "study", "explain", "do")
    said = set(kinds_in(match.objects))
    if not is_imperative or set(kinds) & set(["modal", "not", "never", "permit"]):
        return []
    if said & set(["run", "use"]):
        return RUNNING_MAKERS["commands"](grammar, match, context)
    if said & set(["deed", "goods"]):
        return RUNNING_MAKERS["deeds"](grammar, match, context)
    return CHANGING_MAKERS["paths" if said & set(NAMES) else "nothing"](grammar, match, context)

_MAKERS = CHANGING_MAKERS | RUNNING_MAKERS | {"without": _without}

def orders_of(grammar, match, context):
    return _MAKERS[match.row["order"]](grammar, match, context)
