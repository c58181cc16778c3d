"""How sizes, files and reasons are put to a person."""

_UNITS = ["KB", "MB", "GB", "TB"]

def size_words(size):
    if size < 1024:
        return "%d B" % size
    unit, scale = _UNITS[0], 1024
    for larger in _UNITS[1:]:
        if size >= scale * 1024:
            unit, scale = larger, scale * 1024
    tenths = (size * 10 + scale // 2) // scale
    return "%d %s" % (tenths // 10, unit) if tenths % 10 == 0 else "%d.%d %s" % (tenths // 10, tenths % 10, unit)

def count_words(ctx, count):
    return ctx.say("one-file") if count == 1 else ctx.say("some-files", count = count)

def short_list(names, most):
    shown = [text.cut(text.one_line(name), 80) for name in names[:most]]
    return ", ".join(shown + (["…"] if len(names) > most else []))

def name_words(ctx, paths):
    most = ctx.settings.undo.names_shown
    return short_list([files.relative(path) for path in paths[:most + 1]], most)

def reason_words(ctx, why):
    return ctx.say("left-" + why)

def left_words(ctx, left):
    most = ctx.settings.undo.names_shown
    names = ["%s (%s)" % (name_words(ctx, [item.path]), reason_words(ctx, item.why)) for item in left[:most]]
    return ", ".join(names + (["…"] if len(left) > most else []))

def gap_words(ctx, gap):
    """Says that nothing in a folder is covered but what a call names."""
    return ctx.say("no-checkpoint", root = gap.path, why = reason_words(ctx, gap.why))
