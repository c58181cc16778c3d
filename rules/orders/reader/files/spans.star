"""Looks along a list of tokens. A set of classes is a string, with a space after each name."""

load("//orders/reader/grammar.star", "spelt")
load("//orders/reader/tokens.star", "token")

CODE = "path name command tool "
JOINTS = "comma or and "
ENDS = "stop but because "
CHANGING = "edit touch update create write delete move fix "
VERBS = CHANGING + "run use deed do make labour work spare "
NEGATIONS = "not never handsoff "
VERDICTS = "notbe forbidden offlimits readonly protected appendonly alone lost untracked "
CONDITIONS = "if when without except "
PREPOSITIONS = "in on to for from via as before when "
WHOLES = "files file folder code anything generated all these it my general goods within "

def wording():
    return tables.get("order_file_wording", "all")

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

def has(tokens, kinds):
    wanted = kinds.split()
    for made in tokens:
        if made.kind in wanted:
            return True
    return False

def opens(tokens, kinds):
    return bool(tokens) and tokens[0].kind in kinds.split()

def ends(tokens, kinds):
    return bool(tokens) and tokens[-1].kind in kinds.split()

def only_has(tokens, kinds):
    return index_past(tokens, kinds) == len(tokens)

def fits(tokens, pattern):
    """pattern is over the names of the classes, each with a space after it."""
    return re.test(pattern, spelt(tokens))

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

def is_code_list(tokens):
    return fits(tokens[:3], r"^(?:such |via )?(?:path|name|command|tool|trunk) (?:$|comma|or|and|stop|because)")
