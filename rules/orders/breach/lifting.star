"""Whether what the person asked for overrules an order."""

load("//orders/breach/commands.star", "operands_of")
load("//orders/breach/places.star", "lies_in")

_task_prompt = lazy("//base/history.star", "task_prompt")

def later_than(order, asks):
    """Any prompt is later than a file. In its own prompt an order has had the last word, unless it was excused."""
    return [ask for ask in asks if ask["turn"] > order.get("turn", -1) or order.get("excused")]

def names_path(terms, folder, path):
    return any([lies_in([term], folder, path, any_depth = True) for term in terms])

def places_of(asks):
    return [term for ask in asks for term in ask["places"]]

def _is_the_place(term, place):
    return term.strip("@/*").lower() == place[0].strip("@/*").lower()

def _is_as_narrow(term, place, folder, path):
    """Asking for work in src/ does not open src/legacy."""
    if _is_the_place(term, place) or path.lower().endswith("/" + term.lower().removeprefix("./")):
        return True
    if term.startswith("@"):
        return term not in ("@docs", "@tests") or names_path([term], folder, files.resolve(place[0], folder))
    return lies_in(place, folder, files.resolve(term, folder), any_depth = True)

def opens(asks, place, folder, path):
    """Whether one of the asks is for a change to this path in the place."""
    terms = [term for term in places_of(asks) if names_path([term], folder, path)]
    return any([_is_as_narrow(term, place, folder, path) for term in terms])

def _names_command(run, order):
    asked, banned = [[word for word in said.split() if word != "run"] for said in (run, order["command"])]
    if not asked or not banned:
        return False
    if run.startswith("@"):
        # "Deploy it" asks for `make deploy`. "Run the tests" does not ask for the wrong one of two ways.
        is_the_wrong_way = order.get("instead") and banned[0] != "git" or run == "@install"
        names = [banned[-1].strip("-"), banned[-1] + "s", banned[-1].strip("-") + "-push"]
        return run[1:] in names and not is_the_wrong_way
    if asked[0].startswith("-") or banned[0].startswith("-"):
        return asked[0] in banned or banned[0] in asked
    is_its_start = len(asked) > 1 and banned[:len(asked)] == asked and not banned[-1].startswith("-")
    return asked[:len(banned)] == banned or is_its_start

def _names_thing(run, id):
    if run.startswith("@"):
        return run == "@" + id
    thing = tables.get("order_thing", id)
    if "check" in thing:
        return re.test("(?i)" + tables.get("check_kind", thing["check"])["named"], run)
    return any([all([shell.like(word, run.split()) for word in said.split()]) for said in thing.get("commands", [])])

def allows_running(asks, order):
    """Whether an ask names what an order of the kind "run" forbids, and its branch if it has one."""
    runs = [run for ask in asks for run in ask["runs"]]
    if "command" in order:
        return any([_names_command(run, order) for run in runs])
    named = [run for run in runs if _names_thing(run, order["thing"])]
    branches = [name for ask in asks if ask["runs"] for name in ask["names"]] + " ".join(named).split()
    return bool(named) and (not order.get("branches") or bool(set(branches) & set(order["branches"])))

def names_the_package(ctx, command):
    """ "Add dayjs" asks for the install that brings it."""
    packages = [word for word in operands_of(command)[1:] if word != "install"]
    names = [re.sub(r"(.)[@=<>\[].*", "${1}", package).rpartition("/")[2] for package in packages]
    return bool(text.first_of(_task_prompt(ctx), [name for name in names if len(name) > 1]))

def withdraws(asks, order):
    """Whether a later prompt takes an order back for good."""
    permits = [ask for ask in asks if ask["permits"]]
    if any([ask.get("forgets") for ask in asks]):
        return True
    if order["kind"] == "run":
        return allows_running(permits, order)
    if order["kind"] != "nothing":
        return "place" in order and any([_is_the_place(term, order["place"]) for term in places_of(permits)])
    if order.get("only"):
        return any([ask["changes"] and not ask["places"] for ask in permits])
    return any([ask["changes"] for ask in (asks if order["postponed"] else permits)])
