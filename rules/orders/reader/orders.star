"""Makes orders of the clauses that fit a form.

An order is a dict, whose kind says what else it has:

  change   place, hows, by_hand: leave these files alone. A place is a list of terms that a path must all fit, each a
           path as it was typed or "@" and a thing's id.
  nothing  hows, code_only, spared: change nothing, but for the spared places.
  run      command or thing; branches, instead, bare, installing: do not run this.
  first    any_of, before: run one of these commands or things before those deeds.
  commit   place: keep these files out of commits.
"""

load("//orders/reader/grammar.star", "clauses_of", "kinds_in", "marks_in")

ALL_HOWS = ["edit", "create", "delete", "move"]
_HOWS = {"create": ["create"], "write": ["create"], "delete": ["delete"], "move": ["move"]}
_VERBS = ("edit", "touch", "update", "create", "write", "delete", "move", "fix")
_NAMED = ("path", "name", "thing")

def thing(id):
    return tables.get("order_thing", id)

def term_of(made):
    return "@" + made.value if made.kind == "thing" else made.said.replace("\\", "/")

def _is_place(term):
    return term != "" and "paths" in (term.startswith("@") and thing(term[1:]) or ["paths"])

def places_in(tokens):
    """Names side by side narrow each other, as in "`*.go` files in `api/`". Examples replace what they are of."""
    places, is_joined = [], False
    for made in tokens:
        if made.kind == "name" and re.test(r"[^\w-]", made.said):
            return []  # code, such as `this.state`
        elif made.kind in _NAMED:
            if is_joined:
                places[-1].append(term_of(made))
            else:
                places.append([term_of(made)])
            is_joined = True
        elif made.kind in ("comma", "or", "and", "such"):
            places, is_joined = places[:-1] if made.kind == "such" and is_joined else places, False
    return [place for place in places if all([_is_place(term) for term in place])]

def _hows(clause):
    verbs = [kind for kind in kinds_in(clause) if kind in _VERBS] or ["touch"]
    return [how for how in ALL_HOWS if any([how in _HOWS.get(verb, ALL_HOWS) for verb in verbs])]

def _is_part_of_a_folder(grammar, tokens, place):
    """ "The generated files in api/" are not all of api/. Their headers tell them apart."""
    kinds = kinds_in(tokens)
    is_qualified = "generated" in kinds and ("in" in kinds or "within" in kinds)
    return is_qualified and not any([re.test(grammar.wording["generated_path"], term) for term in place])

def _change_orders(grammar, match, naming, context):
    kinds, marks = set(kinds_in(match.clause)), marks_in(match.clause)
    is_generated = "generated" in kinds_in(context + match.before + match.clause + match.after)
    by_hand = is_generated or "by_hand" in marks
    is_editing = kinds & set(["edit", "update", "fix"]) and not kinds & set(["touch", "create", "write"])
    orders = []
    for place in places_in(naming):
        may_grow = not is_generated and (grammar.source == "file" or place[0].startswith("@"))
        grows = may_grow and (re.test(grammar.wording["growing_path"], place[-1]) or "create" in kinds_in(match.after))
        hows = _hows(match.clause)
        if "existing" in marks or is_editing and grows:
            hows = [how for how in hows if how != "create"]
        if by_hand and "delete" not in kinds:
            hows = [how for how in hows if how not in ("delete", "move")]
        if hows and not _is_part_of_a_folder(grammar, naming, place):
            orders.append(dict(kind = "change", place = place, hows = hows, by_hand = by_hand))
    return orders

def _paths(grammar, match, context):
    if re.test(r"name in path|path within name$", " ".join(kinds_in(match.objects))):
        return []  # a key or a function in that file
    is_labelled = "stop" in kinds_in(match.clause)
    return _change_orders(grammar, match, match.objects, context + (match.clause if is_labelled else []))

def _subject(tokens):
    """The tokens that name what a sentence or a label is about, if that is beyond doubt."""
    kinds = " ".join(kinds_in(tokens)) + " "
    opening = re.search(r"^((?:(?:files|file|folder|code|anything|all|in|generated|stop) )*path (?:(?:comma|and|or|path) )*)(.*)", kinds)
    if opening and ("path" not in opening[2] or re.test(r"^(?:\w+ ){0,4}(?:generated|from|stop) ", opening[2])):
        return tokens[:len(opening[1].split())]
    return tokens if kinds.count("path ") == 1 and re.test(r"generated (?:\w+ ){0,4}(?:in|to) path ", kinds) else []

def _antecedent(grammar, match, context):
    """What "it" stands for: the paths that the clause, the sentence or the one before opens with."""
    clauses = clauses_of(match.before)
    if len(clauses) > 1 and kinds_in(clauses[-1]) == ["path"] and match.before[-3].kind == "stop":
        return clauses[-1]
    tokens = match.before if "path" in kinds_in(match.before) or len(clauses) > 2 else context
    if grammar.source == "prompt" and len([made for made in tokens if made.kind == "path"]) == 1 and "if" not in kinds_in(tokens):
        is_to_change = set(kinds_in(tokens)) & set(_VERBS + ("work",))
        return [] if is_to_change else [made for made in tokens if made.kind == "path"]
    return [made for made in _subject(tokens) if made.kind not in ("name", "thing")]

def _those(grammar, match, context):
    kinds, is_postponed = kinds_in(match.clause), bool(marks_in(match.clause) & set(["yet", "told"]))
    is_bare = match.row.get("weak") or "fix" in kinds or is_postponed and kinds[-1] == "it"
    if grammar.source == "prompt" and is_bare and (is_postponed or "path" not in kinds_in(match.before)):
        return [order | {"weak": not is_postponed} for order in _nothing(grammar, match, context)]
    return _change_orders(grammar, match, _antecedent(grammar, match, context), context)

def _nothing(_grammar, match, _context):
    kinds, marks = kinds_in(match.clause), marks_in(match.clause)
    if "existing" in marks and "files" not in kinds or "update" in kinds and "edit" not in kinds or "by_hand" in marks:
        return []
    code_only = "code" in kinds and "files" not in kinds
    writes_all = "write" in kinds and "new" not in marks
    hows = ALL_HOWS if writes_all else [how for how in _hows(match.clause) if how != "create" or "existing" not in marks]
    if code_only and "edit" not in hows:
        return []  # Adding or removing code is done inside files.
    return [dict(kind = "nothing", hows = hows, code_only = code_only, spared = [])]

def _explain(_grammar, match, _context):
    if "from" in kinds_in(match.clause) and set(kinds_in(match.clause)) & set(_VERBS):
        return []  # "Just answer it by fixing the bug."
    return [dict(kind = "nothing", hows = ALL_HOWS, code_only = False, spared = [], implied = True)]

def _only(_grammar, match, _context):
    spared = places_in(match.objects)
    hows = ALL_HOWS if "only" in kinds_in(match.clause) else _hows(match.clause)
    return [dict(kind = "nothing", hows = hows, code_only = False, spared = spared, only = True)] if spared else []

def _nothing_else(_grammar, _match, _context):
    return [dict(kind = "nothing", hows = ALL_HOWS, code_only = False, spared = [], only = True)]

def _deed_ids(tokens):
    is_new = "new" in marks_in(tokens)
    ids = [made.value for made in tokens if made.kind == "deed"]
    if "goods" in kinds_in(tokens) and "install" not in ids:
        ids.append("dependency")
    return ["dependency" if id == "install" and is_new else id for id in ids]

def _deeds(grammar, match, context):
    kinds, marks, ids = kinds_in(match.clause), marks_in(match.clause), _deed_ids(match.objects)
    if "only" in kinds and "told" not in marks or kinds == ["no", "goods"] and "new" not in marks:
        return []
    if "by_hand" in marks and "told" not in marks and grammar.source == "file":
        return []  # "Never push directly" leaves out where to.
    if grammar.source == "file" and "told" not in marks and "ask" not in kinds:
        is_about_something = "it" in kinds or len(kinds) == 2 and (context or match.before) and ids != ["force-push"]
        if is_about_something:
            return _commit_orders(_antecedent(grammar, match, context)) if ids == ["commit"] else []
    return [dict(kind = "run", thing = id) for id in ids] if not ("my" in kinds or "existing" in marks) else []

def _commit_orders(naming):
    return [dict(kind = "commit", place = place) for place in places_in(naming) if place[0][0] != "@"]

def _committing(_grammar, match, _context):
    is_commit = [made.value for made in match.clause if made.kind == "deed"] == ["commit"]
    is_whole = "in" not in kinds_in(match.objects) or "generated" not in kinds_in(match.objects)
    return _commit_orders(match.objects) if is_commit and is_whole else []

def branch_names(tokens):
    names = [made.said.removeprefix("origin/").removesuffix(" branch") for made in tokens if made.kind in ("trunk", "name", "path")]
    is_default = [name for name in names if text.has_han(name) or name == "default"]
    return ["main", "master", "trunk"] if is_default else [name.lower() if name.isupper() else name for name in names]

def _branch(_grammar, match, _context):
    ids = [id for id in _deed_ids(match.clause) or ["commit"] if id in ("commit", "push", "force-push", "merge", "rebase", "amend")]
    return [dict(kind = "run", thing = id, branches = branch_names(match.objects)) for id in ids]

def _is_program(grammar, word):
    is_listed = grammar.words.get(word.replace("-", ""), ("",))[0] == "tool" or word in grammar.wording["plain_programs"]
    return is_listed or word.startswith("./")

def command_of(grammar, made, is_run):
    """The command that a token spells, or "". Where nothing says "run", it must begin with a known program."""
    said = re.sub(r"\s*(?:<[^<>]*>|\[[^\]]*\]|\.\.\.$|…)", "", made.said.removeprefix("$ ").replace("./...", "./\0")).replace("\0", "...")
    if not re.test(r"^(?:--[a-z][\w-]+|[a-z./][\w./-]*(?: [^|&;(){}<>$]*)?)$", said) or len(said) > 120:
        return ""
    program = said.split()[0]
    program = "mvn" if program == "maven" else program
    row = tables.get("program", program) or {}
    if row.get("activity") in ("investigates", "neutral") and " " not in said and not _is_program(grammar, program):
        return ""
    is_known = _is_program(grammar, program) or program.startswith("--") or row and " " in said
    return " ".join([program] + said.split()[1:]) if is_run or is_known else ""

def runnables(grammar, tokens, is_run):
    """Commands as they are, and things that can be run as "@" and their id."""
    found = []
    for made in tokens:
        if made.kind in ("thing", "deed"):
            row = thing(made.value)
            found.append("@" + made.value if is_run and ("commands" in row or "check" in row) else "")
        elif made.kind in ("command", "tool", "path", "name"):
            parts = made.said.split("&&") if is_run == "each" else [made.said]
            found += [command_of(grammar, struct(said = part.strip()), is_run) for part in parts]
    return [runnable for runnable in found if runnable]

def _commands(grammar, match, _context):
    kinds, marks = kinds_in(match.clause), marks_in(match.clause)
    is_run = "run" in kinds and not [made for made in match.clause if made.said.lower() in ("call", "调 用")]
    objects = match.objects
    if "such" in kinds_in(objects):
        objects = objects[kinds_in(objects).index("such"):]
    if "by_hand" in marks and "thing" in kinds_in(objects) or "deed" in kinds[:2] and not objects[0].said.startswith("-"):
        return []
    return [
        dict(kind = "run", thing = runnable[1:]) if runnable[0] == "@" else dict(kind = "run", command = runnable, bare = "by_hand" in marks)
        for runnable in runnables(grammar, objects, is_run)
    ]

def _rivals_of(tool):
    return [other for row in tables.all("order_rivals") if tool in row["tools"] for other in row["tools"] if other != tool]

def _rivals(_grammar, match, _context):
    if not ("always" in marks_in(match.clause) or set(kinds_in(match.clause)) & set(["only", "topic", "modal"])):
        return []
    return [dict(kind = "run", command = rival, installing = True) for rival in _rivals_of(match.objects[0].said.lower())]

def _rival(_grammar, match, _context):
    rivals = _rivals_of(match.clause[0].said.lower())
    return [dict(kind = "run", command = made.said.lower()) for made in match.objects if made.said.lower() in rivals]

def _rival_before(_grammar, match, context):
    """ "Use pnpm. Not npm." """
    rivals = [rival for made in context + match.before if made.kind == "tool" for rival in _rivals_of(made.said.lower())]
    return [dict(kind = "run", command = made.said.lower()) for made in match.objects if made.said.lower() in rivals]

def first_orders(grammar, objects, deeds):
    before = [id for id in _deed_ids(deeds) if id in ("commit", "push", "pull-request")]
    needed = runnables(grammar, objects, "each") if before else []
    groups = [needed] if needed and [made for made in objects if made.said in ("or", "或", "或 者")] else [[one] for one in needed]
    return [dict(kind = "first", any_of = group, before = before) for group in groups]

def _first(grammar, match, _context):
    return first_orders(grammar, match.objects, [made for made in match.clause if made not in match.objects])

def _without(grammar, match, context):
    """It binds only in a sentence that tells the agent what to do."""
    kinds = [kind for kind in kinds_in(match.before) if kind not in ("lead", "polite", "just")]
    is_imperative = kinds and kinds[0] in _VERBS + ("work", "make", "look", "study", "explain", "do")
    if not is_imperative or set(kinds) & set(["modal", "not", "never", "permit"]):
        return []
    said = kinds_in(match.objects)
    if "run" in said or "use" in said:
        return _commands(grammar, match, context)
    if "deed" in said or "goods" in said:
        return _deeds(grammar, match, context)
    return (_paths if set(said) & set(_NAMED) else _nothing)(grammar, match, context) if len(said) > 1 else []

_MAKERS = {
    "branch": _branch,
    "commands": _commands,
    "committing": _committing,
    "deeds": _deeds,
    "explain": _explain,
    "first": _first,
    "nothing": _nothing,
    "nothing_else": _nothing_else,
    "only": _only,
    "paths": _paths,
    "rival": _rival,
    "rival_before": _rival_before,
    "rivals": _rivals,
    "those": _those,
    "without": _without,
}

def orders_of(grammar, match, context):
    """context is the tokens of the sentence before."""
    return _MAKERS[match.row["order"]](grammar, match, context)

def with_alternatives(grammar, orders, tokens):
    """Notes what to run instead, which may well hold the forbidden words: "not `pytest`, but `uv run pytest`"."""
    allowed = [clause for clause in clauses_of(tokens) if clause[0].kind not in ("not", "never", "no", "nor")]
    named = [made for clause in allowed for made in clause if made.kind in ("command", "tool", "path")]
    banned = [order["command"] for order in orders if "command" in order]
    instead = [command for command in runnables(grammar, named, True) if command not in banned][:8] if banned else []
    return [order | {"instead": instead} if "command" in order and instead else order for order in orders]
