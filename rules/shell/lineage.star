"""The commands from which a command may have its input or its words."""

# Looking further back would take quadratic time in a long script.
_FARTHEST = 64

def _chain(command, step):
    found = []
    for _ in range(_FARTHEST):
        command = step(command)
        if not command:
            break
        found.append(command)
    return found

def earlier(command):
    """The commands before this one, nearest first."""
    return _chain(command, lambda other: other.previous)

def wrappers(command):
    return _chain(command, lambda other: other.parent)

def piped_into(command):
    """The pipeline before it, nearest first."""
    return _chain(command, lambda other: other.piped_from)

def upstream(command):
    """Its wrappers, and what is piped into it or into them, nearest first."""
    return _chain(command, lambda other: other.piped_from or other.parent)

def downstream(command):
    return _chain(command, lambda other: other.piped_to)
