"""The standing text as this session was given it."""

standing = store("standing", limit = 1)

def standing_text(ctx):
    return standing(ctx).get("text")

def keep_standing_text(ctx, said):
    standing(ctx).put("text", said)
