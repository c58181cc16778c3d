"""Tells a failed call, and what stays the same when it fails again."""

# What differs from run to run of one failure: times and addresses.
_INCIDENTAL = r"\d[\d.:]*\s?(?:[mµn]?s|sec\w*)\b|\d+:\d\d[\d:.]*|0x[0-9a-f]+|duration_ms:? [\d.]+"

def has_failed(ctx, call):
    return call.failed or text.first_of(text.tail(call.result, 2000), ctx.settings.circles.failure_words)

def failure_of(call):
    return re.sub(_INCIDENTAL, "", text.tail(call.result, 4000))
