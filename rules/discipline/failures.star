"""Tells a failed call, and what stays the same when it fails again."""

# What differs from run to run of one failure. A bare number stays, since another value may be another error.
_INCIDENTAL = "|".join([
    r"\d[\d.:]*\s?(?:[mµn]?s|sec\w*)\b|duration_ms:? [\d.]+",  # durations
    r"\d+:\d\d[\d:.]*(?:,\d{3})?|\b1\d{9}(?:\d{3})?\b|\d\d_\d\d_\d\d_\d{3}Z",  # times
    r"0x[0-9a-f]+|\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b",  # addresses and UUIDs
    r"(?:localhost|\d\.\d+\.\d+\.\d+|\]):\d+|\bport[ =:]+\d{5}\b",  # ports
    r"(?i:\b(?:pid|process|node|goroutine|thread|seed|shuffle|attempt|retry)[ =:#(]+\d+)",
    r"(?:/tmp|/var/folders/[^/\s]+/[^/\s]+/T|\\Temp)[/\\](?:pytest-of-[^/\\\s]+[/\\])?[\w.-]+",  # temporary names
])

# A summary such as "0 failed" or "Errors: 0" reports no failure.
_NONE_FAILED = r"(?i)\b(?:0|no) (?:fail|error)\w*(?:$|[^\w:])|\b(?:fail|error)\w*[:=] ?0\b"

_COMPARED = 4000

def has_failed(ctx, call):
    if call.failed:
        return True
    ending, words = text.tail(call.result, 2000), ctx.settings.circles.failure_words
    return text.first_of(ending, words) and text.first_of(re.sub(_NONE_FAILED, "", ending), words)

def failure_of(call):
    """The end is cut last, so that a longer number does not move where it starts."""
    return text.tail(re.sub(_INCIDENTAL, "", text.tail(call.result, 2 * _COMPARED)), _COMPARED)
