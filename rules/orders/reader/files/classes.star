"""The sets of classes, and the wording, that all parts of the reader of instruction files go by."""

load("//orders/reader/changing.star", "CHANGING")

CODE = "path name command tool "
JOINTS = "comma or and "
ENDS = "stop but because "
VERBS = CHANGING + "run use deed do make labour work spare "
NEGATIONS = "not never handsoff "
VERDICTS = "notbe forbidden offlimits readonly protected appendonly alone lost untracked "
CONDITIONS = "if when without except "
PREPOSITIONS = "in on to for from via as before when "
WHOLES = "files file folder code anything generated all these it my general goods within "

def wording():
    return tables.get("order_file_wording", "all")
