"""The rules in brief, given at the start and after each compaction.

The text never changes within a session, because a change would cost the host its prompt cache.
"""

load("//discipline/standing.star", "keep_standing_text", "standing_text")

_CHINESE_CODE_PAGE = 936

def _start(ctx, start):
    given = standing_text(ctx)
    if ctx.agent or given and start.source == "resume":
        return None
    if not given:
        # No prompt has shown the person's language yet.
        if (env.get("LC_ALL") or env.get("LANG")).startswith("zh") or env.code_page() == _CHINESE_CODE_PAGE:
            ctx.language = "zh"
        keep_standing_text(ctx, ctx.say("standing"))
    return note("verbatim", text = standing_text(ctx), bare = True)

statute("standing-text", update = {"session_start": _start})
