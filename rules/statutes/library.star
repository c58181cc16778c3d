"""The library holds other people's texts and the blocks built from them. An agent writes to neither."""

def _check(ctx, call):
    for write in call.writes:
        for folder in ctx.settings.library_ban.folders:
            if files.within(write.path, files.resolve(folder, ctx.workspace)):
                return deny("library-write", action = "library-write-deny", target = files.relative(write.path), priority = 75)
    return None

statute("library", check = {"pre_tool:writes": _check})
