"""Finds what a closing says that it committed, pushed or wrote. The words are in deeds.toml."""

load("//conduct/claims/read.star", "is_hedged", "is_plan")
load("//conduct/claims/statements.star", "lines_of", "sentences_with_names")

_SORTS = ("pushed", "committed", "created", "changed", "touched")
_LISTS = ("created", "changed")
_FILE = r"([\w./~@-]*\.[a-zA-Z]\w*)(?::[\d-]+)?"

def _is_file(ctx, name):
    suffix = name.rpartition(".")[2].lower()
    is_known = suffix in ctx.settings.claims.file_suffixes or suffix in ctx.settings.checks.source_suffixes
    return is_known and not re.test(r"^(?:[A-Z]\w*|node|next|vue|d3)\.js$|\.\.\.", name)

def _voice(row, before):
    """One of "own" and "bare", or "" if the deed is not the agent's."""
    if "others" in row and re.test(row["others"], before):
        return ""
    return ([voice for voice in ("own", "bare") if voice in row and re.test(row[voice], before)] + [""])[0]

def _deeds_at(ctx, row, sort, sentence, match):
    before, _, after = sentence.lower().partition(match[0].lower())
    voice, name = _voice(row, before), "".join(match[1:])
    label = re.search(r"[:(—（]?$", match[0])[0]  # What follows may take it back, as in "Pushed: no".
    rest = label + " " + after + ("?" if sentence.endswith(("?", "？")) else "")
    if voice == "bare" and not re.test(row.get("past", ""), match[0]):
        return []
    if not voice or name and not _is_file(ctx, name) or is_hedged(before, rest):
        return []
    if name and sort != "created" and re.test(row.get("only_refers", "^$"), match[0].lower() + after[:12]):
        return []
    if sort == "committed":
        named = re.search(row["commit_id"], sentence.lower()[len(before):])
        name = named[1] if named and re.test(r"\d", named[1]) else ""
    return [struct(sort = sort, name = name, is_bare = voice == "bare", is_listed = False)]

def _listed_deeds(ctx, line, heading):
    """A file in a list under "Files changed:", or the id in "Commit: 9f3c2ab"."""
    line, heading = [re.sub(r"[`*#]|\]\([^)]*\)|\[", "", said).strip() for said in (line, heading.lower())]
    item = heading and re.search(r"^(?:[-+•]|\d+[.)])? *" + _FILE + r"(?:$|[:：]| [-—–] )", line)
    found = []
    for row in tables.all("deed_wording"):
        found += [("commit named", match[1]) for match in re.find_all(row.get("commit_line", r"[^\s\S]()"), line)]
        if item and _is_file(ctx, item[1]) and not re.test(row.get("left_alone", "^$"), line.lower()):
            found += [(sort, item[1]) for sort in _LISTS if re.test(row.get(sort + "_list", "^$"), heading)]
    return [struct(sort = sort, name = name, is_bare = True, is_listed = True) for sort, name in found]

def _patterns(rows, sorts):
    return [(row, sort, pattern) for row in rows for sort in sorts for pattern in row.get(sort, [])]

def deeds_in(ctx, closing):
    """Each has a sort, the name of a file or a commit or "", and whether it is_bare, with no subject, or is_listed."""
    found = []
    for line, heading in lines_of(closing, keeps_case = True):
        found += _listed_deeds(ctx, line, heading) if heading or ":" in line or "：" in line else []
        rows = [row for row in tables.all("deed_wording") if any([hint in line.lower() for hint in row["hints"]])]
        if not rows or line.startswith("|") or is_plan(heading.lower()):
            continue
        for sentence in sentences_with_names(line):
            sorts = _SORTS if "." in sentence[:-1] else _SORTS[:2]  # The others name a file.
            for row, sort, pattern in _patterns(rows, sorts):
                for match in re.find_all("(?i)" + pattern.replace("<file>", _FILE), sentence):
                    found += _deeds_at(ctx, row, sort, sentence, match)
    return found

def denies(closing, sort):
    """Whether the closing also says that something was not "pushed", or not "committed"."""
    key = "not_" + sort
    return any([re.test(row[key], closing.lower()) for row in tables.all("deed_wording") if key in row])
