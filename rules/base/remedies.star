"""What obeys a refusal. A violation lists its `remedies`, and is taken off the ladder's count when one is met."""

load("//base/task.star", "is_evidence")

INVESTIGATION, SEARCH = "investigation", "search"

_MOST_READS = 200

def reading(path):
    return "read " + text.hash(path)

def remedies_in(call):
    """Those that a completed call meets."""
    met = [reading(read.path) for read in call.reads[:_MOST_READS]]
    if is_evidence(call):
        met.append(INVESTIGATION)
    if call.searches:
        met.append(SEARCH)
    return met
