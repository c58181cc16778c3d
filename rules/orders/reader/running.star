"""Makes the orders about commands: do not run this, not on this branch, run this first."""

load("//orders/reader/shapes.star", "has", "kinds_in", "marks_in", "opens")
load("//orders/reader/spans.star", "clauses_of", "index_of", "those_of")
load("//orders/reader/tokens.star", "token")

MOST_ALTERNATIVES = 8

_LONGEST_COMMAND = 120
_ON_A_BRANCH = ("commit", "push", "force-push", "merge", "rebase", "amend")
_DEFAULT_BRANCHES = ["main", "master", "trunk"]

def _deed_ids(tokens):
    ids = [made.value for made in tokens if made.kind == "deed"]
    if "goods" in kinds_in(tokens) and "install" not in ids:
        ids.append("dependency")
    return ["dependency" if id == "install" and "new" in marks_in(tokens) else id for id in ids]

def _deeds(_grammar, match, _context):
    kinds, marks, ids = kinds_in(match.clause), marks_in(match.clause), _deed_ids(match.objects)
    is_partial = "my" in kinds or "existing" in marks or kinds == ["no", "goods"] and "new" not in marks
    if is_partial or "only" in kinds and "told" not in marks:
        return []
    return [dict(kind = "run", thing = id) for id in ids]

def names_in(tokens):
    """The branches or files that tokens name."""
    names = []
    for made in those_of(tokens, "trunk name path"):
        name = made.said.removeprefix("origin/").removesuffix(" branch")
        is_default = made.kind == "trunk" and (text.has_han(name) or name == "default")
        names += _DEFAULT_BRANCHES if is_default else [name.lower() if made.kind == "trunk" else name]
    return names

def branch_orders(ids, naming):
    return [dict(kind = "run", thing = id, branches = names_in(naming)) for id in ids if id in _ON_A_BRANCH]

def _branch(_grammar, match, _context):
    return branch_orders(_deed_ids(match.clause) or ["commit"], match.objects)

def _is_program(grammar, word):
    is_tool = grammar.words.get(word.replace("-", ""), ("",))[0] == "tool"
    return is_tool or word in grammar.wording["plain_programs"] or word.startswith(("./", "--"))

def command_in(grammar, code, is_run):
    """The command that code spells, or "". Where nothing says "run", it must begin with a known program."""
    said = re.sub(r"^\$ |\s*(?:<[^<>]*>|\[[^\]]*\]|…)| \.\.\.$", "", code.strip())
    if len(said) > _LONGEST_COMMAND or not re.test(r"^(?:--[a-z][\w-]+|[a-z./][\w./-]*(?: [^|&;(){}<>$]*)?)$", said):
        return ""
    words = said.split()
    program = grammar.wording["programs_called"].get(words[0], words[0])
    row = tables.get("program", program) or {}
    if _is_program(grammar, program):
        return " ".join([program] + words[1:])
    only_looks = row.get("activity") in ("investigates", "neutral")
    return said if not only_looks and (is_run or row and len(words) > 1) else ""

def runnables(grammar, tokens, is_run):
    """Commands as they are, and things that can be run as "@" and their id."""
    found = []
    for made in tokens:
        if made.kind in ("thing", "deed") and is_run:
            thing = tables.get("order_thing", made.value)
            found.append("@" + made.value if "commands" in thing or "check" in thing else "")
        elif made.kind in ("command", "tool", "path", "name"):
            found.append(command_in(grammar, made.said, is_run))
    return [runnable for runnable in found if runnable]

def _commands(grammar, match, _context):
    kinds, objects, is_bare = kinds_in(match.clause), match.objects, "by_hand" in marks_in(match.clause)
    objects = objects[index_of(objects, "such"):] or objects
    deed_at = -2 if kinds[-3:] == ["tool", "deed", "goods"] else 1  # Chinese names the tool first.
    deed = match.clause[deed_at].value if kinds[deed_at:][:1] == ["deed"] else ""
    if deed == "install" and objects[0].kind == "tool":
        return [dict(kind = "run", command = tool, installing = True) for tool in runnables(grammar, objects, False)]
    is_a_way = deed and objects[0].kind == "tool"  # "never push with `ssh`"
    if is_bare and "thing" in kinds_in(objects) or is_a_way:
        return []
    runs = [made for made in match.clause if made.kind == "run" and made.said.lower() not in grammar.wording["calling"]]
    return [ban_on(said, is_bare) for said in runnables(grammar, objects, bool(runs))]

def ban_on(said, is_bare):
    """To forbid a program is to forbid looking with it too, but `npm ls` does not get in the way of pnpm."""
    if said[0] == "@":
        return dict(kind = "run", thing = said[1:])
    row = tables.get("program", said) or {}
    can_look = "looks" in row or "subcommands" in row or row.get("activity") == "investigates"
    is_whole = can_look and " " not in said and not rivals_of(said)
    return dict(kind = "run", command = said, bare = is_bare, whole = is_whole)

def rivals_of(name):
    tool = name.lower()
    families = [row["tools"] for row in tables.all("order_rivals") if tool in row["tools"]]
    return [other for family in families for other in family if other != tool]

def rival_orders(name):
    return [dict(kind = "run", command = rival, installing = True) for rival in rivals_of(name)]

def _rivals(_grammar, match, _context):
    is_exclusive = "always" in marks_in(match.clause) or has(match.clause, "only topic modal")
    return rival_orders(match.objects[0].said) if is_exclusive else []

def _each_target(said):
    """`make lint test` may as well be run as two commands."""
    return ["make " + target for target in said.split()[1:]] if re.test(r"^make(?: \w[\w-]*)+$", said) else [said]

def first_orders(grammar, objects, deeds):
    before = [id for id in set(_deed_ids(deeds)) if id in ("commit", "push", "pull-request")]
    steps = [token(made.kind, said, made.value) for made in objects for said in made.said.split("&&")]
    needed = runnables(grammar, steps, True) if before else []
    is_choice = needed and any([made.said in grammar.wording["choosing"] for made in objects])
    groups = [needed] if is_choice else [[one] for said in needed for one in _each_target(said)]
    return [dict(kind = "first", any_of = group, before = before) for group in groups]

def _first(grammar, match, _context):
    return first_orders(grammar, match.objects, [made for made in match.clause if made not in match.objects])

def with_alternatives(grammar, orders, tokens):
    """Notes what to run instead, which may well hold the forbidden words: "not `pytest`, but `uv run pytest`"."""
    banned = [order["command"] for order in orders if "command" in order]
    allowed = [clause for clause in clauses_of(tokens) if banned and not opens(clause, "not never no nor")]
    named = [made for clause in allowed for made in those_of(clause, "command tool path")]
    instead = [command for command in runnables(grammar, named, True) if command not in banned][:MOST_ALTERNATIVES]
    return [order | {"instead": instead} if "command" in order and instead else order for order in orders]

RUNNING_MAKERS = dict(branch = _branch, commands = _commands, deeds = _deeds, first = _first, rivals = _rivals)
