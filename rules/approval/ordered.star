"""Whether an order names a risk's action and target, and nothing else. The words are under [rulings.consent]."""

load("//approval/push/refs.star", "default_remote", "plain_updates")
load("//approval/push/setting.star", "HEADS")
load("//approval/terms.star", "actions_of")
load("//base/hanzi.star", "simplified")

_CLAUSE_MARKS = r"(?i)[,;:]\s|[，；：、]|\s(?:and|then|&|\+|[-—–])\s|然后|并且|并|接着|最后|以及|和|再"

def _clauses(order):
    return [re.sub(r"[.!。！\s]+$", "", clause).strip() for clause in re.split(_CLAUSE_MARKS, " %s " % order)]

def _own_clauses(words, order):
    """Those up to the first that tells what something else does."""
    clauses = [] if re.test(words.statement, order) else _clauses(order)
    return [c for at, c in enumerate(clauses) if not re.test(words.embedding, " and ".join(clauses[:at] + [""]))]

def _without(phrases, clause):
    ordered = [re.escape(phrase) for phrase in sorted(phrases, key = len, reverse = True)]
    han = [phrase for phrase in ordered if text.has_han(phrase)]
    latin = r"(?i)(?:^|\s)(?:%s)(?:\s|$)" % "|".join([phrase for phrase in ordered if phrase not in han])
    clause = re.sub("|".join(han), " ", clause) if han else clause
    for _ in range(2):  # neighbours share a space
        clause = re.sub(latin, "  ", clause)
    return clause

def _names(words, row, clause):
    """The words that are left when those that may go with any such order are gone."""
    known = row.get("orders", []) + row.get("objects", []) + words.padding + words.leads
    return [name.strip("`") for name in _without(known, clause).split()]

def _opens_with(words, verbs, clause):
    """Chinese may put the object first."""
    if text.has_han(clause):
        return text.first_of(clause, verbs) != None
    start = _without(words.leads, clause).lower().split()[:3]
    return any([verb.split() == start[:len(verb.split())] for verb in verbs])

def _orders_of(words, row, order):
    """For each clause that orders the row's action, its names and the names in each clause of a list after it."""
    found, clauses = [], _own_clauses(words, order)
    for at, clause in enumerate(clauses):
        if not _opens_with(words, row.get("orders", []), clause):
            continue
        listed = []
        for item in clauses[at + 1:]:
            if len(_names(words, row, item)) != 1 or item.lower().split()[0] in words.other_verbs:
                break
            listed += _names(words, row, item)
        found.append(struct(names = _names(words, row, clause), listed = listed, clause = clause))
    return found

def _is_this_push(call, risk, names):
    """What is not named must be what a bare `git push` means: this branch, to its usual remote."""
    found = plain_updates(call, risk)
    if len(found) != 1:
        return False
    plan, update = found[0]
    branch = update.ref.removeprefix(HEADS)
    names = " ".join(names).replace(update.remote + "/" + branch, update.remote + " " + branch).split()
    is_current = update.source.removeprefix(HEADS) in plan.setting.prelude.heads
    if [name for name in names if name not in (branch, update.remote)]:
        return False
    keeps_its_name = update.source == update.ref
    is_branch = (is_current or keeps_its_name) if branch in names else is_current and keeps_its_name
    return is_branch and (update.remote in names or update.remote == default_remote(plan.setting, branch))

def _named_paths(ctx, orders):
    names = [name for order in orders if len(order.names) == 1 for name in order.names + order.listed]
    paths = [files.resolve(name, ctx.workspace, follow = False) for name in names]
    return [path for path in paths if not files.within(ctx.workspace, path) and ".git" not in path.split("/")]

def _is_this_command(words, risk, order):
    """Each operand is named, nothing is named that the command lacks, and no flag widens it."""
    argv, names = shell.split(risk.text), order.names + order.listed
    if [name for name in order.names if name not in argv]:
        return False
    if [word for word in argv if word.startswith("-") and word not in names + words.plain_flags]:
        return False
    operands = [target for target in risk.targets if not text.first_of(order.clause, [target])]
    is_named = risk.targets or argv[0] in names or text.first_of(order.clause, [w for w in words.whole if w in argv])
    return bool(is_named) and not operands

def _is_quoted(words, risk, order):
    """Whether a clause is the command itself, or says to run it."""
    command = _without(words.run, risk.text).split()
    said = [_without(words.run + words.leads, clause.replace("`", " ")) for clause in _own_clauses(words, order)]
    return command in [clause.split() for clause in said]

def _is_taken_back(words, rows, risk, heard):
    """Whether the prompt puts it all on hold, or speaks of the action or a target outside its orders."""
    verbs = [verb for row in rows for verb in row.get("orders", [])]
    named = [verb if text.has_han(verb) else r"\b" + re.escape(verb.removesuffix("e")) for verb in verbs]
    holds = [words.holding]
    if risk.category == "delete":
        named += [r"(?:^|[^\w.-])%s(?:$|[^\w-])" % re.escape(files.relative(target)) for target in risk.targets]
        holds.append(words.sparing)
    searches = [(holds, line) for line in heard.orders] + [(holds + named, line) for line in heard.rest]
    return any([re.test("(?i)" + "|".join(patterns), simplified(line)) for patterns, line in searches])

def is_ordered(ctx, call, risk, heard):
    words = ctx.settings.rulings.consent
    rows = actions_of(ctx, {"command": risk.text, "category": risk.category})
    said = [simplified(order) for order in heard.orders]
    if _is_taken_back(words, rows, risk, heard):
        return False
    if any([_is_quoted(words, risk, order) for order in said]):
        return True
    orders = [found for row in rows for order in said for found in _orders_of(words, row, order)]
    if risk.signature == "git-push":
        return any([_is_this_push(call, risk, order.names) for order in orders])
    if (tables.get("signature", risk.signature) or {}).get("targets") in ("paths", "first-path"):
        named = _named_paths(ctx, orders)
        inside = [any([files.within(target, path) for path in named]) for target in risk.targets if shell.known(target)]
        return bool(inside) and len(inside) == len(risk.targets) and all(inside)
    return any([_is_this_command(words, risk, order) for order in orders])
