"""What a list of tokens is like. A set of classes is written as in spans.star."""

load("//orders/reader/spans.star", "index_of", "index_past")

def has(tokens, kinds):
    return index_of(tokens, kinds) < len(tokens)

def opens(tokens, kinds):
    return bool(tokens) and tokens[0].kind in kinds.split()

def ends(tokens, kinds):
    return bool(tokens) and tokens[-1].kind in kinds.split()

def only_has(tokens, kinds):
    return index_past(tokens, kinds) == len(tokens)

def fits(tokens, pattern):
    """pattern is over the names of the classes, each with a space after it."""
    return re.test(pattern, spelt(tokens))

def spelt(tokens):
    """The classes of the tokens, each with a space after it."""
    return "".join([made.kind + " " for made in tokens])

def kinds_in(tokens):
    return [made.kind for made in tokens]

def marks_in(tokens):
    return set([mark for made in tokens for mark in made.marks])

def is_code_list(tokens):
    return fits(tokens[:3], r"^(?:such |via )?(?:path|name|command|tool|trunk) (?:$|comma|or|and|stop|because)")
