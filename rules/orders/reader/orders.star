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

load("//orders/reader/changing.star", "CHANGING", "CHANGING_MAKERS", "NAMING")
load("//orders/reader/running.star", "RUNNING_MAKERS")
load("//orders/reader/shapes.star", "has", "opens")
load("//orders/reader/spans.star", "without")

def _without(grammar, match, context):
    """It binds only in a sentence that tells the agent what to do."""
    said = without(match.before, "lead polite just")
    if not opens(said, CHANGING + "work make look study explain do") or has(said, "modal not never permit"):
        return []
    about = "paths" if has(match.objects, NAMING) else "nothing"
    about = "commands" if has(match.objects, "run use") else "deeds" if has(match.objects, "deed goods") else about
    return _MAKERS[about](grammar, match, context)

_MAKERS = CHANGING_MAKERS | RUNNING_MAKERS | {"without": _without}

def orders_of(grammar, match, context):
    return _MAKERS[match.row["order"]](grammar, match, context)
