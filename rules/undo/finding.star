"""What a find command would list, worked out without running it."""

load("//gate/conditions.star", "find_roots")
load("//shell/paths.star", "locate")
load("//undo/policy.star", "policy")
load("//undo/targets.star", "is_hidden")

# With any of these, a test of the name no longer narrows the search, or the search leaves its roots.
_WIDENING = ("-o", "-or", "!", "-not", ",")
_ACTIONS = ("-delete", "-exec", "-execdir", "-ok", "-okdir", "-print", "-print0")
_FOLLOWING = ("-L", "-H", "-follow")

def _value(words, test):
    return words[words.index(test) + 1] if test in words[:-1] else ""

def find_matches(ctx, call, command):
    """All that it would list and perhaps more, or None."""
    words = command.argv
    if command.remote or [word for word in words if word in _FOLLOWING]:
        return None
    first_action = min([words.index(action) for action in _ACTIONS if action in words] + [len(words)])
    name = "" if [word for word in words if word in _WIDENING] else _value(words[:first_action], "-name")
    depth = "/" if _value(words, "-maxdepth") == "1" else "/**/"
    found = []
    for word in find_roots(command):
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
