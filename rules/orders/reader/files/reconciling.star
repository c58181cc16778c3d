"""Fits each order to the rest of its file: the section that it stands in, and what other lines show or allow."""

load("//orders/reader/files/classes.star", "wording")
load("//orders/reader/running.star", "MOST_ALTERNATIVES", "command_in", "rivals_of")

_MOST_EXCEPTIONS = 40

def _is_routine(order):
    """It says how the daily work is done, and guards against no harm."""
    command = order.get("command", "")
    return order["kind"] == "first" or command and (rivals_of(command) or re.test(wording()["everyday"], command))

def _folder_named(grammar, titles):
    """ "Playground (`web/`)" names one, and "Frontend" may."""
    names = [found[1].strip("/") for said in titles for found in re.find_all(wording()["section_folder"], said)]
    names += [name for said in titles for name, words in wording()["parts"].items() if re.test(words, said)]
    found = [(name, files.stat(grammar.file.folder + "/" + name)) for name in names]
    return ([name for name, entry in found if entry and entry.is_dir] or [""])[0]

def _is_for_all_work(order, headings):
    """A check under "Migrations" is meant for those, unless it says "every commit"."""
    label = re.search(r"^([^`:：]{1,40})[:：]", order["said"])
    titles = headings[-1:] + ([label[1]] if label else [])
    is_general = all([re.test(wording()["all_work"], said) for said in titles])
    return is_general or re.test(wording()["every_time"], order["said"])

def _in_its_folder(grammar, order, folder):
    """Under "`packages/sdk/`", `src/` is that package's, if it has one."""
    path = folder + "/" + order["place"][0]
    is_there = folder and len(order["place"]) == 1 and files.stat(grammar.file.folder + "/" + path)
    return order | {"place": [path]} if is_there else order

def _placed(grammar, order, headings):
    """A check for some changes, as in "Python changes: run `ruff`", is dropped unless a folder tells which they are."""
    if "place" in order:
        return [_in_its_folder(grammar, order, _folder_named(grammar, headings[::-1]))]
    label = re.search(wording()["part_label"], order["said"])
    folder = _folder_named(grammar, ([label[0]] if label else []) + headings[::-1]) if _is_routine(order) else ""
    if folder:
        return [order | {"within": folder}]
    return [] if order["kind"] == "first" and (label or not _is_for_all_work(order, headings)) else [order]

def _is_of_code(order, heading):
    """Under "Writing roles", "don't use `sudo`" is about what the roles hold."""
    command = order.get("command", "")
    is_basic = re.test(wording()["style_heading"], heading) and re.test(wording()["also_in_code"], command)
    is_scripted = command and re.test(wording()["script_heading"], heading)
    return (is_basic or is_scripted) and not re.test(wording()["running"], order["said"])

def _fences_in(order):
    """It is "only edit these"."""
    return order.get("place") == ["./*"]

def in_section(grammar, orders, block):
    """Under "Playground (`web/`)", the choice of tools and checks is that folder's."""
    headings = [lead.text for lead in block.leads if lead.kind == "heading"]
    labels = [lead.text for lead in block.leads if lead.kind == "label"]
    if not all([re.test(wording()["scope_heading"], said) for said in headings[-1:] + labels]):
        orders = [order for order in orders if not _fences_in(order)]  # "Translations: only edit `en/`"
    orders = [order for order in orders if not (headings and _is_of_code(order, headings[-1]))]
    return [placed for order in orders for placed in _placed(grammar, order, headings)]

def _shown_ways(order, banned, shown, cited):
    """A ban on `pytest` does not mean the `uv run pytest` or the `pytest -k name` that the file shows."""
    words = " %s " % order["command"]
    ways = [said.partition(words)[0] + words.rstrip() for said in shown if words in said]
    ways = [said for said in ways if not (said + " ").startswith(tuple([ban + " " for ban in banned]))]
    if re.test(wording()["check"], order["command"]):
        longer = [said.strip() for said in shown if said.startswith(words[1:])]
        ways += [said for said in longer if said not in cited and said not in banned]
    return list(set(ways))[:MOST_ALTERNATIVES]

def _exceptions(content):
    """The paths that may be changed. A file's bare name counts only where it is called an exception."""
    sentences = [found[0] for found in re.find_all(wording()["excepting"], content)[:_MOST_EXCEPTIONS]]
    named = [(path, said) for said in sentences for path in said.split("`")[1::2]]
    return set([path for path, said in named if "/" in path or re.test(wording()["exception"], said)])

def _may_lie_in(path, place):
    if "/" in path:
        return path.rstrip("/*").startswith(place.rstrip("/*") + "/")
    return place.endswith(("/", "*")) and re.test(r"^[\w*.-]+\.\w+$", path)

def _is_recommended(order, orders):
    """One part of the file says "pnpm, not npm", and another the reverse."""
    if "within" in order or "instead" not in order:
        return False
    others = [other for other in orders if other.get("command") in order["instead"]]
    return any([order["command"] in other.get("instead", []) for other in others])

def _without_contrasts(orders):
    """Beside "never edit `dist/`" or a word of what is generated, "only edit `src/`" just says which of the two."""
    changes = [order for order in orders if order["kind"] == "change"]
    is_contrast = len(changes) > 1 or any([order["by_hand"] for order in changes])
    return [order for order in orders if not (is_contrast and _fences_in(order))]

def _with_more(order, key, more):
    known = order.get(key, [])
    return order | {key: known + [one for one in more if one not in known]} if more else order

def reconciled(grammar, orders, shown, content):
    """shown is each command line of the file, with the character before it."""
    orders = _without_contrasts(orders)
    banned = set([order["command"] for order in orders if "command" in order])
    shown = [said[1:] + " " for said in shown if banned and command_in(grammar, said[1:], False)]
    cited = " ".join([order["said"] for order in orders])
    excepted = _exceptions(content) if any([order["kind"] == "change" for order in orders]) else []

    def completed(order):
        if "command" in order:
            return _with_more(order, "instead", _shown_ways(order, banned, shown, cited))
        inside = [[path] for path in excepted if order["kind"] == "change" and _may_lie_in(path, order["place"][0])]
        return _with_more(order, "spared", inside)

    return [completed(order) for order in orders if not ("command" in order and _is_recommended(order, orders))]
