"""The rules in brief, given at the start and after each compaction.

The text never changes within a session, because a change would cost the host its prompt cache.
"""

load("//lib/standing.star", "standing")

def _start(ctx, start):
    if ctx.agent or standing(ctx).language and start.source == "resume":
        return None
    if not standing(ctx).language:
        standing(ctx).language = ctx.language
    return note("standing", language = standing(ctx).language, bare = True, priority = 100)

statute("standing-text", order = 5, update = {"session_start": _start})
