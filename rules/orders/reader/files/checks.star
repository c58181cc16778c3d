"""Reads what an instruction file wants done in one way: run this first, use only this tool, commit only when asked."""

load("//orders/reader/files/classes.star", "CODE", "ENDS", "JOINTS", "NEGATIONS", "PREPOSITIONS", "WHOLES", "wording")
load("//orders/reader/files/narrowing.star", "is_general")
load("//orders/reader/running.star", "first_orders", "rival_orders")
load("//orders/reader/shapes.star", "ends", "fits", "has", "marks_in", "only_has", "opens", "spelt")
load("//orders/reader/spans.star", "divided", "index_of", "joined", "start_of", "those_of", "up_to")
load("//orders/reader/tokens.star", "token")

_BETWEEN = r"(?:(?:word|make|create|my|or|and|comma|changes|code|it|all|general|work|run|we|anything|is|files) ){0,4}"
_DUE = r"\bbefore %s(?:deed %s)*deed |\b(?:deed (?:or |and |code )*)+earlier " % (_BETWEEN, _BETWEEN)
_DEEDS = r"(?:create |make )?(?:deed (?:or |comma |code |changes |anything )*)+"
_REPORT = r"\b(?:command|tool|thing|word) is (?:run|generated|word) "
_ANOTHER_SUBJECT = r"^(?:\w+ ){0,2}(?:word|person|wh|anything) .*(?:modal|needs|consent) |^(?:word|thing|person) run "
_WAYS = "run via such"
_DOUBTS = NEGATIONS + "if when permit runs except nor no spare "

# "Never commit without running X", "only push when X passes", "every commit must pass X".
_GATE = r"\b(?:not|never|no) D(?:without|if) |(?:\bonly D|^Donly )(?:if|when) |^(?:all )?deed modal pass "

def _found(pattern, tokens):
    """Returns (the tokens that fit a pattern, those after them)."""
    kinds = spelt(tokens)
    found = re.search("^(.*?)(%s)" % pattern, kinds)
    start, end = (len(found[1].split()), len(found[0].split())) if found else (0, 0)
    return tokens[start:end], tokens[end:]

def deeds_due(tokens):
    """Those of "before you commit or push"."""
    due, rest = _found(_DUE, tokens) if has(tokens, "before earlier") else ([], [])
    what = up_to(rest, ENDS + JOINTS + "run lead modal for to")
    is_of_some = not only_has(what, WHOLES + "changes commands labour on in trunk branch")
    is_of_a_deed = fits(due, "deed deed $") and due[-1].value != "pull-request"  # "before pushing a tag"
    is_narrow = is_of_some or is_of_a_deed or fits(rest[len(what):], "^to path ")
    return [] if opens(due, "before") and is_narrow else those_of(due, "deed")

def is_doubtful(tokens):
    """Whether a step is optional, conditional, or what a program does by itself. Its reason does not count."""
    for clause in divided(up_to(tokens, "because"), ENDS + "comma"):
        doubt = clause[index_of(clause, _DOUBTS):]
        says_when = doubt and doubt[0].said.lower() in wording()["afterwards"]
        is_routine = says_when and is_general([token("when")] + up_to(doubt[1:], "before"))
        if doubt and not is_routine or opens(clause, "for in on") and not is_general(clause):
            return True
    return False

def _steps(segment):
    """The commands of a stretch, with the "or" between those that leave a choice. Or else its things: "the tests"."""
    steps = []
    for before, made, after in zip([token("stop")] + segment, segment, segment[1:] + [token("stop")]):
        is_run = has([before], "run via") or made.said.startswith("./") or steps and has([before], JOINTS)
        is_run = is_run or after.kind == "pass" and after.said.endswith("run")
        is_named = has([made], "command tool") and not has([before], "from in see") or has([made], CODE) and is_run
        if made.kind == "such" and re.test(wording()["for_example"], made.said):
            break
        if is_named and not re.test(wording()["no_check"], made.said) or made.kind == "or" and steps:
            steps.append(made)
    things = those_of(segment, "thing") if has(segment, "run pass") and not has(segment, "word") else []
    return (steps[:-1] if ends(steps, "or") else steps) or things

def listed_checks(grammar, deeds, item):
    """The orders of an item under "before you commit". It may have a label, as "Lint: `make lint`" has."""
    segments = divided(item, ENDS)
    for index, segment in enumerate(segments[:2]):
        is_other_work = opens(segment, "edit update create write delete move see it wh") and not has(segment, _WAYS)
        describes = fits(segment, r"^(?:command|tool|path) is (?:\w+ ){3}") and not has(segment, "pass")
        if is_other_work and has(segment, CODE) or describes or is_doubtful(segment):
            return []
        if _steps(segment) and (has(segment, CODE) or not has(item, CODE)):
            notes = joined(segments[index + 1:], "stop")
            is_elective = fits(notes, r"\b(?:if|when) |(?:^|stop )(?:only|for) ")
            return [] if is_elective else first_orders(grammar, _steps(segment), deeds)
    return []

def _gated(grammar, tokens):
    gate, rest = _found(_GATE.replace("D", _DEEDS), tokens)
    rest = up_to(rest, ENDS)
    is_met = (has(gate + rest, "run pass") or fits(gate[-1:] + rest, "^without command $")) and not has(rest, _DOUBTS)
    is_reversed = opens(gate, NEGATIONS) and gate[-1].said.lower() not in wording()["awaiting"]  # "Don't push if"
    is_of_ci = ends(gate, "pass") and those_of(gate, "deed")[0].value != "commit"
    return first_orders(grammar, _steps(rest), gate) if gate and is_met and not is_reversed and not is_of_ci else []

def _is_of_another(opening):
    """ "Changes to `db/`", "whoever alters it must", "hooks run", "users get": none is the agent's duty."""
    has_a_subject = not opens(opening, "before run lead") and fits(opening, _ANOTHER_SUBJECT)
    clause = opening[start_of(opening, len(opening), "comma"):]
    is_told = not has(clause, "word person") or has(clause, "run use via modal lead before earlier pass")
    return has_a_subject or not is_told or fits(up_to(opening, "run"), r"\b(?:in|on|to) (?:path|name) ")

def checks_in(grammar, tokens, earlier):
    """earlier is the sentence before, which "run it" may speak of."""
    if not has(tokens, "deed"):
        return []
    said = up_to(tokens, "because")
    segments = divided(said if deeds_due(said) else tokens, "stop but") + [[]]
    for index, segment in enumerate(segments[:-1]):
        deeds, following, named = deeds_due(segment), segments[index + 1], _steps(segment)
        describes = fits(segment, _REPORT) and not has(segment, "modal lead")
        is_limited = opens(following, "if when only except") or is_doubtful(joined(segments[:index + 1], "stop"))
        if not deeds or describes or is_limited or _is_of_another(up_to(segment, "command tool")):
            continue
        if has(following, CODE) and not has(named, CODE):
            return listed_checks(grammar, deeds, following) or first_orders(grammar, named, deeds)
        if not named and has(segment, "run modal") and not has(segment, "word"):
            named = those_of((segments[0] if index else earlier)[:2], "command")[:1]
        return first_orders(grammar, named, deeds)
    return _gated(grammar, tokens)

def _reserved(clause):
    """ "Only commit when asked", "leave pushing to the user"."""
    is_on_request = "told" in marks_in(clause) and has(clause, "only")
    is_plain = only_has(clause, "only deed create make modal permit changes code or and")
    is_left = fits(clause, r"^leave (?:all )?(?:deed (?:or |and )?)+to person $")
    return those_of(clause, "deed") if is_on_request and is_plain or is_left else []

def _chosen_tool(clause):
    """ "Always use pnpm", "pnpm only"."""
    is_exclusive = "always" in marks_in(clause) or has(clause, "only topic") or fits(clause, "modal use ")
    choice = up_to(clause, "for in on to")
    errand, tools = clause[len(choice):], those_of(choice, "tool")
    is_chosen = (has(clause, "use is") or len(clause) == 2) and not has(choice, "thing path person")
    return tools[0].said if len(tools) == 1 and is_exclusive and is_chosen and is_general(errand) else ""

def exclusives_in(tokens):
    orders = []
    for clause in divided(tokens, ENDS + "comma") if has(tokens, "tool deed") else []:
        if has(clause, _DOUBTS + "notbe forbidden") or opens(clause, PREPOSITIONS) and not is_general(clause):
            break
        orders += [dict(kind = "run", thing = made.value) for made in _reserved(clause)]
        orders += rival_orders(_chosen_tool(clause))
    return orders
