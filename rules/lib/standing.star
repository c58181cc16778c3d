"""The language in which the session was given the standing text, or "" if it never was."""

standing = section("standing", {"language": ""})
