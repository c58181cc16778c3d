"""The profile last logged, and the seq of the last passed Stop."""

turn = section("turn", {"profile": "", "closed_by": ""})
