"""The rules in brief, given at the start and after each compaction.

The text never changes within a session, because a change would cost the host its prompt cache.
"""

load("//discipline/standing.star", "standing")

_CHINESE_CODE_PAGE = 936

def _start(ctx, start):
    given = standing(ctx).get("text")
    if ctx.agent or given and start.source == "resume":
        return None
    if not given:
        # No prompt has shown the person's language yet.
        if (env.get("LC_ALL") or env.get("LANG")).startswith("zh") or env.code_page() == _CHINESE_CODE_PAGE:
            ctx.language = "zh"
        standing(ctx).put("text", ctx.say("standing"))
    return note("verbatim", text = standing(ctx).get("text"), bare = True)

statute("standing-text", after = ["journal"], update = {"session_start": _start})
