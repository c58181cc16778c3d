"""Whether what the person asked for overrules an order."""

load("//orders/breach/commands.star", "operands_of")
load("//orders/breach/places.star", "lies_in")

_task_prompt = lazy("//base/history.star", "task_prompt")

def later_than(order, asks):
    """Any prompt is later than a file. In its own prompt an order has had the last word, unless it was excused."""
    return [ask for ask in asks if ask["turn"] > order.get("turn", -1) or order.get("excused")]

def _is_as_narrow(term, place, folder, path):
    """Asking for work in src/ does not open src/legacy."""
    if term.startswith("@"):
        return term in place or term not in ("@docs", "@tests") or lies_in([term], folder, files.resolve(place[0], folder))
    is_named = path.lower().endswith("/" + term.lower().removeprefix("./"))
    return is_named or lies_in(place, folder, files.resolve(term, folder), any_depth = True) or [term.strip("/")] == [t.strip("/*") for t in place]

def opens(asks, place, folder, path):
    """Whether one of the asks is for a change to this path in the place."""
    terms = [term for ask in asks for term in ask["places"]]
    return any([lies_in([term], folder, path, any_depth = True) and _is_as_narrow(term, place, folder, path) for term in terms])

def asks_for_place(asks, folder, path):
    return any([lies_in([term], folder, path, any_depth = True) for ask in asks for term in ask["places"]])

def _names_command(run, order):
    asked, banned = [[word for word in said.split() if word != "run"] for said in (run, order["command"])]
    if run.startswith("@"):
        is_deed = run[1:] == banned[-1].removeprefix("--") or run == "@force-push" and "--force" in banned or run == "@tests" and banned[-1] == "test"
        return is_deed and run != "@install" and not (order.get("instead") and banned[0] != "git")
    return bool(asked) and (asked[:len(banned)] == banned or len(asked) > 1 and banned[:len(asked)] == asked and not banned[-1].startswith("-") or banned[0] in asked and banned[0][0] == "-" or asked[0][0] == "-" and asked[0] in banned)

def _names_thing(run, id):
    if run.startswith("@"):
        return run == "@" + id
    patterns = [pattern.split() for pattern in tables.get("order_thing", id).get("commands", [])]
    words = run.split()
    is_check = "check" in tables.get("order_thing", id) and re.test("(?i)" + tables.get("check_kind", tables.get("order_thing", id)["check"])["named"], run)
    return is_check or any([all([shell.like(word, words) for word in pattern]) for pattern in patterns])

def allows_running(asks, order):
    """Whether an ask names what an order of the kind "run" forbids, and its branch if it has one."""
    for ask in asks:
        named = [run for run in ask["runs"] if (_names_thing(run, order["thing"]) if "thing" in order else _names_command(run, order))]
        branches = [name for other in asks for name in other["branches"] if other == ask or other["runs"] and not other["changes"]]
        branches += [word for run in named for word in run.split()]
        if named and (not order.get("branches") or set(branches) & set(order["branches"])):
            return True
    return False

def names_the_package(ctx, command):
    """ "Add dayjs" asks for the install that brings it."""
    names = [re.sub(r"(.)[@=<>\[].*", "${1}", word).rpartition("/")[2] for word in operands_of(command)[1:] if word != "install"]
    return bool(names) and bool(text.first_of(_task_prompt(ctx), [name for name in names if len(name) > 1]))

def withdraws(asks, order):
    """Whether a later prompt takes an order back for good."""
    permits = [ask for ask in asks if ask["permits"]]
    if any([ask.get("forgets") for ask in asks]):
        return True
    if order["kind"] == "nothing":
        is_wanted = [ask for ask in (asks if order.get("postponed") and not order.get("only") else permits) if ask["changes"]]
        return bool([ask for ask in is_wanted if not (order.get("only") and ask["places"])])
    if order["kind"] == "run":
        return allows_running(permits, order)
    terms = [term for ask in permits for term in ask["places"]]
    return "place" in order and any([term.strip("/") == order["place"][0].strip("/") or term.strip("/") == order["place"][0][1:] for term in terms])
