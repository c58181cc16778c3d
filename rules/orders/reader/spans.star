"""Cuts a list of tokens. A set of classes is a string, with a space after each name."""

load("//orders/reader/tokens.star", "token")

BOUNDARIES = "comma stop and but because "

def index_of(tokens, kinds, start = 0):
    """Of the first token of one of these classes, or the length."""
    wanted = kinds.split()
    for index in range(start, len(tokens)):
        if tokens[index].kind in wanted:
            return index
    return len(tokens)

def index_past(tokens, kinds, start = 0):
    """Of the first token of none of these classes, or the length."""
    wanted = kinds.split()
    for index in range(start, len(tokens)):
        if tokens[index].kind not in wanted:
            return index
    return len(tokens)

def start_of(tokens, index, kinds):
    """Of the stretch that holds index, where tokens of these classes divide."""
    return index - index_of(tokens[:index][::-1], kinds)

def up_to(tokens, kinds):
    return tokens[:index_of(tokens, kinds)]

def those_of(tokens, kinds):
    return [made for made in tokens if made.kind in kinds.split()]

def without(tokens, kinds):
    return [made for made in tokens if made.kind not in kinds.split()]

def divided(tokens, kinds):
    parts, dividing = [[]], kinds.split()
    for made in tokens:
        if made.kind in dividing:
            parts.append([])
        else:
            parts[-1].append(made)
    return [part for part in parts if part]

def joined(parts, kind):
    return [made for part in parts for made in [token(kind)] + part][1:]

def clauses_of(tokens):
    return divided(tokens, BOUNDARIES)
