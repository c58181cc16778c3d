"""The approval statute of 0.1.0 read, judged and settled a closing in one step."""

load("//approval/closing.star", "objection", "settle_closing", record_closing = "read_closing")

def read_closing(ctx, closing):
    record_closing(ctx, closing)
    found = objection(ctx, closing)
    settle_closing(ctx, closing)
    return found
