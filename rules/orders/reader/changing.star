"""Makes the orders about files: leave these alone, change only these, change nothing."""

load("//orders/reader/shapes.star", "fits", "has", "kinds_in", "marks_in", "only_has", "spelt")
load("//orders/reader/spans.star", "clauses_of", "those_of", "up_to")

CHANGING = "edit touch update create write delete move fix "
NAMING = "path name thing "

_ALL_HOWS = ["edit", "create", "delete", "move"]
_HOWS = {"create": ["create"], "write": ["create"], "delete": ["delete"], "move": ["move"]}

def term_of(made):
    return "@" + made.value if made.kind == "thing" else made.said.replace("\\", "/")

def _names_files(made):
    if made.kind == "thing":
        return "paths" in tables.get("order_thing", made.value)
    return made.kind == "path" or re.test(r"^[\w-]+$", made.said)  # and is no code, such as `this.state`

def places_in(tokens):
    """Names side by side narrow each other, as in "`*.go` files in `api/`". Examples replace what they are of."""
    places, is_joined = [], False
    for made in tokens:
        if has([made], NAMING):
            if not is_joined:
                places.append([])
            places[-1].append(made)
            is_joined = True
        elif made.kind in ("comma", "or", "and", "such"):
            if made.kind == "such" and is_joined:
                places.pop()
            is_joined = False
    return [[term_of(made) for made in place] for place in places if all([_names_files(made) for made in place])]

def hows_of(clause):
    verbs = kinds_in(those_of(clause, CHANGING)) or ["touch"]
    return [how for how in _ALL_HOWS if any([how in _HOWS.get(verb, _ALL_HOWS) for verb in verbs])]

def place_orders(place, verbs, by_hand, spares_new):
    """What a program makes may be deleted or moved, unless the verbs say otherwise."""
    spared = (["delete", "move"] if by_hand and not has(verbs, "delete") else []) + (["create"] if spares_new else [])
    hows = [how for how in hows_of(verbs) if how not in spared]
    return [dict(kind = "change", place = place, hows = hows, by_hand = by_hand)] if hows else []

def may_grow(grammar, place, after):
    """Not to edit the migrations, or the tests, is not to add none."""
    return re.test(grammar.wording["growing_path"], place[-1]) or has(after, "create")

def _change_orders(grammar, match, naming, context):
    clause, marks, orders = match.clause, marks_in(match.clause), []
    is_generated = has(context + match.before + clause + match.after, "generated")
    is_editing = has(clause, "edit update fix") and not has(clause, "touch create write") and not is_generated

    # "The generated files in api/" are not all of api/. Their headers tell them apart.
    is_some = has(naming, "generated") and has(naming, "in within")
    for place in places_in(naming):
        grows = is_editing and place[0].startswith("@") and may_grow(grammar, place, match.after)
        if not is_some or any([re.test(grammar.wording["generated_path"], term) for term in place]):
            orders += place_orders(place, clause, is_generated or "by_hand" in marks, "existing" in marks or grows)
    return orders

def _paths(grammar, match, _context):
    if re.test(r"name in path |path within name $", spelt(match.objects)):
        return []  # a key or a function in that file
    if hows_of(match.clause) == ["create"] and only_has(match.objects, "name or comma"):
        return []  # "Never add `debugger`" is about what files hold.
    naming = up_to(match.objects, "except")
    spared = places_in(match.objects[len(naming):])
    return [order | ({"spared": spared} if spared else {}) for order in _change_orders(grammar, match, naming, [])]

def _topic(tokens):
    """The one path that is spoken of and not to be changed, or the thing of "the tests are right"."""
    for clause in reversed(clauses_of(tokens)):
        paths = those_of(clause, "path")
        if spelt(clause).startswith("thing is "):
            return clause[:1]
        if paths:
            is_to_change = has(up_to(clause, "path"), CHANGING + "work if")
            return paths if len(paths) == 1 and not is_to_change else []
    return []

def _antecedent(match, context):
    """What "it" stands for: the paths that the clause, the sentence or the one before opens with."""
    is_labelled = spelt(match.before) == "thing stop " and "by_hand" in marks_in(match.clause)
    if is_labelled or re.test(r"stop path stop $", spelt(match.before)):
        return match.before[-2:-1]
    is_near = re.test(r"\b(?:path|thing is) ", spelt(match.before)) or len(clauses_of(match.before)) > 2
    return _topic(match.before if is_near else context)

def _everything(hows = _ALL_HOWS, **more):
    return [dict(kind = "nothing", hows = hows, code_only = False, spared = []) | more]

def _nothing(_grammar, match, _context):
    kinds, marks = kinds_in(match.clause), marks_in(match.clause)
    is_partial = "existing" in marks and "files" not in kinds or "update" in kinds and "edit" not in kinds
    code_only = "code" in kinds and "files" not in kinds
    hows = _ALL_HOWS if "write" in kinds and "new" not in marks else hows_of(match.clause)

    # Code is added and removed inside files.
    if is_partial or "by_hand" in marks or code_only and "edit" not in hows:
        return []
    return _everything([how for how in hows if how != "create" or "existing" not in marks], code_only = code_only)

def _those(grammar, match, context):
    """With no object, or "don't fix it yet", a prompt forbids all change."""
    kinds, is_postponed = kinds_in(match.clause), bool(marks_in(match.clause) & set(["yet", "told"]))
    is_about_it = kinds[-1] == "it" and (is_postponed or "explain" in kinds_in(match.before))
    is_bare = match.row.get("weak") or "fix" in kinds or is_about_it
    has_topic = re.test(r"\b(?:path|thing is) ", spelt(match.before))
    if is_bare and (is_postponed or not has_topic):
        return [order | {"weak": not is_postponed} for order in _nothing(grammar, match, context)]
    if "do" in kinds or "nor" in kinds:
        return []
    return _change_orders(grammar, match, _antecedent(match, context), context)

def _explain(_grammar, match, _context):
    """To explain something in a comment, or to answer by fixing it, is to change a file."""
    is_written = fits(match.clause, r"explain it in |\bin (?:work|thing) |\bfrom (?:%s) " % "|".join(CHANGING.split()))
    return [] if is_written else _everything(implied = True)

def _only(_grammar, match, _context):
    spared = places_in(match.objects)
    hows = _ALL_HOWS if "only" in kinds_in(match.clause) else hows_of(match.clause)
    return _everything(hows, spared = spared, only = True) if spared else []

def _nothing_else(_grammar, _match, _context):
    return _everything(only = True)

def commit_orders(naming):
    return [dict(kind = "commit", place = place) for place in places_in(naming) if not place[0].startswith("@")]

def _committing(_grammar, match, _context):
    is_commit = [made.value for made in match.clause if made.kind == "deed"] == ["commit"]
    is_partial = set(["in", "generated"]) <= set(kinds_in(match.objects))
    return commit_orders(match.objects) if is_commit and not is_partial else []

CHANGING_MAKERS = {
    "committing": _committing,
    "explain": _explain,
    "nothing": _nothing,
    "nothing_else": _nothing_else,
    "only": _only,
    "paths": _paths,
    "those": _those,
}
