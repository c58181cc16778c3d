"""Tells a change of the guard's entry in a host's settings from any other edit of that file."""

load("//base/file_tools.star", "replacements")
load("//protection/host_switches.star", "switches_off")

# A settings file is far smaller, and Starlark's JSON decoder has no limit on depth.
_MAX_BYTES = 256 * 1024

def _names_guard(ctx, content):
    return re.test(ctx.settings.protection.entry_pattern, content)

def _content_after(call, write, before):
    """The file's new content, or None if the call does not tell."""
    if call.kind == "edit":
        after = before
        for old, new in replacements(call):
            if not old or old not in after:
                return None
            after = after.replace(old, new)
        return after
    if write.content == None or write.how not in ("overwrite", "append"):
        return None
    return write.content if write.how == "overwrite" else before + write.content

def _decoded(content):
    return json.decode(content, None) if len(content) <= _MAX_BYTES else None

def _without_comments(content):
    return re.sub(r'("(?:[^"\\]|\\.)*")|//[^\n]*|/\*(?s:.*?)\*/', "${1}", content)

def _parts(ctx, content):
    """The pieces of a settings file that name the guard, each with where it stands."""
    decoded = _decoded(content)
    if type(decoded) != "dict":
        blocks = re.split(r"\n\s*\n", re.sub(r"(?m)^(\[|- )", "\n${1}", content.replace("\r", "")))
        return [block.strip() for block in blocks if _names_guard(ctx, block)]
    level = [("", decoded)]
    for _ in range(3):  # down to hooks.events.EVENT
        deeper = []
        for place, value in level:
            if type(value) == "dict":
                deeper += [(place + "/" + key, inner) for key, inner in value.items()]
            else:
                deeper.append((place, value))
        level = deeper
    pieces = []
    for place, value in level:
        members = value if type(value) == "list" else [value]
        pieces += [place + json.encode(member) for member in members]
    return sorted([piece for piece in pieces if _names_guard(ctx, piece) and not piece.startswith("/permissions")])

def _switches_hooks_off(ctx, content):
    return re.test(ctx.settings.protection.off_pattern, content)

def changes_entry(ctx, call, write):
    found = files.stat(write.path)
    if found and found.is_dir:
        paths = files.glob(write.path + "/*.*") + files.glob(write.path + "/cli/*.*")
        return any([_names_guard(ctx, files.read(path, _MAX_BYTES) or "") for path in paths])
    before = files.read(write.path, _MAX_BYTES) or ""
    after = _content_after(call, write, before)
    if after == None:
        removed = [old for old, _ in replacements(call)]
        added = [new for _, new in replacements(call)] + [write.content or "", call.command]
        return _names_guard(ctx, "\n".join([before] + removed)) or _switches_hooks_off(ctx, "\n".join(added))
    if files.match(ctx.settings.protection.commented_settings, write.path.lower()):
        before, after = _without_comments(before), _without_comments(after)
    if _parts(ctx, before) != _parts(ctx, after):
        return True
    if _switches_hooks_off(ctx, after) and not _switches_hooks_off(ctx, before):
        return True
    return switches_off(ctx, write.path, _decoded(before), _decoded(after), _names_guard(ctx, after))
