"""The library holds other people's texts and the blocks built from them. An agent writes to neither."""

def _check(ctx, call):
    roots = set([ctx.workspace, ctx.storage])
    for folder in [files.resolve(name, root) for name in ctx.settings.library_ban.folders for root in roots]:
        for write in call.writes:
            if files.within(write.path, folder):
                target = files.relative(write.path)
                return deny("library-write", action = "library-write-deny", target = target, rank = "off-limits")
    return None

statute("library", check = {"pre_tool:writes": _check})
