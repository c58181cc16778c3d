"""What a ban with no object is about: "`gen/` is written by `make gen` from `api.yml`. Do not edit it." """

load("//orders/reader/files/classes.star", "ENDS", "JOINTS", "WHOLES", "wording")
load("//orders/reader/shapes.star", "ends", "fits", "has", "only_has", "opens")
load(
    "//orders/reader/spans.star",
    "divided",
    "index_of",
    "index_past",
    "joined",
    "start_of",
    "those_of",
    "up_to",
    "without",
)
load("//orders/reader/tokens.star", "token")

_OF_A_SOURCE = "from via see run use edit update fix touch create look nor not never except as "
_OF_A_PRODUCT = "generates generated "

def _is_path(made):
    return made.kind == "path" or made.kind == "name" and re.test(wording()["bare_file"], made.said)

def is_one_file(made):
    return made.kind != "thing" and "*" not in made.said and re.test(r"[^/]\.\w+$|^\.\w*(?:rc|env|ignore)$", made.said)

def _lists_of_paths(tokens):
    """Each struct(paths, before, after, opens_an_aside). before goes back to the list before it."""
    lists, start, found = [], 0, []
    for index, made in enumerate(tokens + [token("end")]):
        if _is_path(made):
            found.append(index)
        elif found and not has([made], JOINTS):
            paths = [tokens[at] for at in found]
            before, after = tokens[start:found[0]], tokens[found[-1] + 1:]
            opens_an_aside = before[-1:] == [token("stop")] and (opens(after, "comma") or paths[0] in tokens[:start])
            lists.append(struct(paths = paths, before = before, after = after, opens_an_aside = opens_an_aside))
            start, found = found[-1] + 1, []
    return lists

def _is_made_there(link):
    """link runs from a word of generating to a path. "Next to" is no such place, nor is "maintained in"."""
    is_a_home = fits(link, "^generated (?:word )?in $") and re.test(wording()["worked_on"], link[0].said)
    return not (is_a_home or fits(link, "^generated (?:(?:to|on) word|word (?:to|on)) $"))

def _role(listed, is_first):
    """ "product"; "subject"; "holder", if "it" may as well be something in it; or "" for a source or a tool."""
    before, said = listed.before, up_to(listed.after, "path")
    if listed.opens_an_aside:
        before, is_first = [], True
    governors = those_of(before, _OF_A_SOURCE + _OF_A_PRODUCT + "for")
    goes_there = ends(without(before, "files folder"), "in to on") and has(before, _OF_A_PRODUCT)
    is_maker = ends(governors, "from via") and (governors[-1].said != "from" or not ends(before, "in"))
    if ends(governors, _OF_A_PRODUCT):
        return "product" if _is_made_there(before[start_of(before, len(before), _OF_A_PRODUCT) - 1:]) else ""
    if goes_there and is_maker:
        return "product"
    if is_one_file(listed.paths[0]) and (fits(before, "word .*in $") or fits(said, "^holds |^within word ")):
        return ""  # "The table in `README.md` is generated."
    only_uses_it = fits(said, "^(?:word|use) (?:all )?generated ") and said[0].said.endswith("s")  # "wraps the output"
    if governors or only_uses_it or fits(said, r"^(?:stop )?generates "):
        return ""
    if fits(said, r"^(?:(?:is|stop|files|folder|code|within|word|all|comma|to it) ){0,5}(?:generated|lost) "):
        return "product"
    if fits(up_to(listed.after, ENDS + "comma"), "^from .*generated $"):  # Chinese names the maker first.
        return "product"
    is_predicate = has(before, "is") and not ends(before, "in")
    is_of_a_part = re.test(wording()["part_of_a_file"], " ".join([made.said for made in before]))  # "State lives in"
    if is_predicate or is_of_a_part or not (is_first or ends(before[1:], ENDS)):
        return ""
    opening = before[start_of(before, len(before), ENDS):]
    is_alone = fits(said, r"^(?:(?:files|folder|within|code|general|anything) )*(?:$|stop|comma|and|is|modal)")
    return "subject" if is_alone and only_has(opening, WHOLES + "in on such lead") else "holder"

def paths_meant(sentences, wanted):
    """The paths that the latest sentence with any is about, with "or" between them."""
    for tokens, following in reversed(zip(sentences, sentences[1:] + [[]])):
        if fits(following, "^it is generated ") and fits(tokens, " is path $"):
            return tokens[-1:]
        lists = _lists_of_paths(tokens)
        roles = [_role(listed, index == 0) for index, listed in enumerate(lists)]
        is_alone = len([listed for listed in lists if not ends(listed.before, _OF_A_SOURCE)]) == 1
        for role in [role for role in wanted if role in roles and (role != "holder" or is_alone)]:
            found = [listed for listed, its in zip(lists, roles) if its == role]
            return joined([[path] for listed in found[-1 if role != "product" else 0:] for path in listed.paths], "or")
        if lists and has(tokens, "is") and not has(tokens, _OF_A_PRODUCT):
            return []
        if not lists and fits(tokens, r"^(?:word |thing )+is generated |^word (?:\w+ )?is "):
            wanted = ["product"]
    return []

def code_meant(sentences, kinds):
    """The code that the latest clause with any opens with."""
    for tokens in reversed(sentences):
        for segment in reversed(divided(tokens, ENDS)):
            first = index_of(segment, kinds)
            is_in_prose = fits(segment[first:], "^tool word ")  # "Node versions before 8"
            if segment[first:] and not is_in_prose and not has(segment[:first], _OF_A_SOURCE + "is generated"):
                return segment[first:index_past(segment, kinds + " " + JOINTS, first)]
        if has(tokens, kinds):
            return []
    return []
