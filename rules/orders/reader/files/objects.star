"""Cuts the objects of a ban into phrases, each a struct(before, names, after)."""

load("//orders/reader/files/classes.star", "CODE", "JOINTS", "PREPOSITIONS", "WHOLES")
load("//orders/reader/shapes.star", "ends", "has", "only_has", "opens")
load("//orders/reader/spans.star", "divided", "index_of", "index_past", "joined")

NAMES = CODE + "trunk "

# Words that only point at something named earlier: "these files".
POINTING = "it these files file folder code all anything general in on to within commands changes do or "

def _phrase(item):
    """Examples stand for what they are of: "git commands such as `git clean`"."""
    such = index_of(item, "such")
    start = such if has(item[such:], NAMES) and not has(item[:such], "path command") else 0
    first = index_of(item, NAMES if has(item, NAMES) else "thing" if has(item, "thing") else PREPOSITIONS, start)
    last = first + 1 if opens(item[first:], "command") else index_past(item, NAMES + "thing", first)
    return struct(before = item[:first], names = item[first:last], after = item[last:])

def phrases_in(objects):
    """Bare names share the words before the first: "the files in `a/` or `b/`"."""
    found = []
    for phrase in [_phrase(item) for item in divided(objects, JOINTS)]:
        is_bare = phrase.names and not phrase.before and found and found[-1].names
        is_unlike = is_bare and phrase.after and ends(found[-1].names, "command") and not opens(phrase.names, "command")
        if is_bare and not is_unlike and only_has(found[-1].after, WHOLES):
            last = found.pop()
            names = joined([last.names, phrase.names], "or")
            phrase = struct(before = last.before, names = names, after = phrase.after)
        found.append(phrase)
    return found
