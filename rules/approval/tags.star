"""Finds the person's own words among the elements that a host puts around them. The names are under [prompts]."""

_OPENING = r"<([A-Za-z][\w-]*)(?:\s[^<>]*?)?(/?)>"
_MOST_ELEMENTS = 100

def _is_one_of(name, patterns):
    return any([text.glob(pattern, name.lower()) for pattern in patterns])

def _take_apart(names, prompt):
    """The text outside the host's elements, and the names of those elements."""
    kept, dropped, rest = [], [], prompt
    for _ in range(_MOST_ELEMENTS):
        found = re.search(_OPENING, rest)
        if not found:
            break
        opening, name, is_empty = found
        before, _, rest = rest.partition(opening)
        inside, closing, after = ("", "/", rest) if is_empty else rest.partition("</%s>" % name)
        if closing and _is_one_of(name, names.wrapping_tags):
            kept.append(before)
            rest = inside + "\n" + after
        elif closing and _is_one_of(name, names.host_tags):
            kept.append(before + "\n")
            dropped.append(name)
            rest = after
        else:
            kept.append(before + opening)
    return "".join(kept) + rest, dropped

def untagged(ctx, prompt):
    """struct(words, is_machines): what the host did not add, and whether the prompt is only a machine's elements."""
    names = ctx.settings.prompts
    words, dropped = _take_apart(names, prompt)
    words, has_remark = re.sub(names.host_remarks, "", words).strip(), re.test(names.host_remarks, words)

    # An element that quotes its own closing tag would otherwise pass the rest of its text off as the person's.
    if any(["</%s>" % name in words for name in dropped]):
        words = words.rpartition("</")[2].partition(">")[2].strip()
    is_all_markup = not words and bool(dropped or has_remark)
    is_machines = is_all_markup and all([_is_one_of(name, names.machine_tags) for name in dropped])
    return struct(words = words, is_machines = is_machines)
