"""The standing text as this session was given it, under the key "text"."""

standing = store("standing", limit = 1)
