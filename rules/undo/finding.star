"""What a find command would list, worked out without running it."""

load("//gate/conditions.star", "find_roots")
load("//shell/paths.star", "locate")
load("//undo/policy.star", "policy")
load("//undo/targets.star", "is_hidden")

_ALTERNATIVES = ("-o", "-or", ",")
_ACTIONS = ("-delete", "-exec", "-execdir", "-ok", "-okdir", "-print", "-print0")
_FOLLOWING = ("-L", "-H", "-follow")

def _value(words, test):
    return words[words.index(test) + 1] if test in words[:-1] else ""

def _names(words):
    """The patterns of which whatever is found fits one, or [""] if the names do not narrow the search."""
    first_action = min([words.index(action) for action in _ACTIONS if action in words] + [len(words)])
    negated = [after for word, after in zip(words, words[1:]) if word in ("!", "-not")]
    if "-name" in negated or "(" in negated or [word for word in words[first_action:] if word in _ALTERNATIVES]:
        return [""]
    cuts = [i for i, word in enumerate(words) if word in _ALTERNATIVES]
    names = [_value(words[start:end], "-name") for start, end in zip([0] + cuts, cuts + [first_action])]
    return [""] if "" in names else names

def find_matches(ctx, call, command):
    """All that it would list and perhaps more, or None."""
    words = command.argv
    if command.remote or [word for word in words if word in _FOLLOWING]:
        return None
    depth = "/" if _value(words, "-maxdepth") == "1" else "/**/"
    found = []
    for word, name in [(word, name) for word in find_roots(command) for name in _names(words)]:
        root = locate(command, word)
        if not shell.known(root) or not shell.known(name):
            return None
        if is_hidden(ctx, call, root):
            root, depth = ctx.workspace + "/**/" + root[len(call.cwd):].lstrip("/"), "/**/"
        pattern = root.rstrip("/").removesuffix("/**") + depth + name if name else root.rstrip("/").removesuffix("/**")
        matches = checkpoint.expand(policy(ctx), pattern, hidden = True)
        if matches == None:
            return None
        found += matches
    return found
