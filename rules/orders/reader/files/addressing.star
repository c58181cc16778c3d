"""Whether a negation in an instruction file speaks to the agent, or of something else."""

load("//orders/reader/files/classes.star", "CODE", "CONDITIONS", "ENDS", "JOINTS", "NEGATIONS", "PREPOSITIONS", "VERBS")
load("//orders/reader/shapes.star", "ends", "fits", "has", "is_code_list", "marks_in", "only_has", "opens")
load("//orders/reader/spans.star", "divided", "index_past", "start_of", "up_to", "without")

_IDLE = "lead modal we just no only general on in within"
_OF_A_CHOICE = CODE + JOINTS + "only is topic goods general all via for generated use do branch trunk"

def is_adverb(made):
    return made.kind == "word" and re.test(r"(?i)[^p]ly$", made.said)

def speaks_to_the_agent(tokens, index):
    """ "Plugins must not" and "it should read the file and never" are said of something else."""
    start = start_of(tokens, index, ENDS + "comma and")
    trigger, subject, is_han = tokens[index], tokens[start:index], text.has_han(tokens[index].said)
    if trigger.kind == "no":
        may_open = not start or not is_han or has(tokens[:index], NEGATIONS + "no")
        return may_open and only_has(subject, "lead") and not opens(tokens[index + 1:], "comma")
    is_a_case = fits(subject, "word within ")  # Windows 上
    is_topic = is_han and has(subject, "path command tool trunk within deed") and not has(subject, "runs is")
    is_anew = ends(subject, CODE) and (trigger.said[:1].isupper() or is_code_list(tokens[index + 1:]))
    if is_topic and not is_a_case or is_anew:
        return True
    if fits(tokens[:index], "stop .*stop $") and trigger.said.lower().startswith(("must", "should")):
        subject = without(up_to(tokens, "stop"), CODE)  # It stands before an aside.
    is_idle = only_has([made for made in subject if not is_adverb(made)], _IDLE)
    opening = tokens[start_of(tokens, index, "stop because"):start]
    describes = fits(opening, r"^(?:(?:word|code|thing|files|goods|person) )+(?:modal|runs) |word (?:look|run) comma $")
    return is_idle and not (describes and opens(tokens[index + 1:], VERBS) and trigger.said.lower()[:2] != "do")

def only_describes(trigger, rest):
    """ "Never commits" is said of a program, as are "is never run" (unless "by hand") and a bare "may not"."""
    if trigger.said.lower() in ("is never", "are never"):
        return "by_hand" not in marks_in([trigger] + up_to(rest, ENDS))
    if trigger.said.lower() == "may not":
        return "filler" not in trigger.marks
    return trigger.said.lower() == "never" and opens(rest, "deed use") and re.test(r"^\w+[^s]s$", rest[0].said)

def is_addressed(before):
    """Whether a clause that a negation goes on from tells the agent what to do, or names the project's choice.

    "Recipes call `$(MAKE)`, never `make`" and "the bot reads it and never pushes" have a subject of their own.
    """
    clauses = divided(before[start_of(before, len(before), "stop because"):], "comma")
    main = ([clause for clause in clauses if not opens(clause, PREPOSITIONS + CONDITIONS)] + [[]])[0]
    if opens(main, "we") and not has(main, "use run" if ends(before, "and") else "use run via"):
        return False
    if fits(main, "^general use "):  # "The shell uses"
        return False
    main = [made for made in main[index_past(main, _IDLE):] if not is_adverb(made)]
    is_imperative = opens(main, VERBS + NEGATIONS + "no nor look leave changes") or fits(main, "^(?:word|thing) via ")
    return is_imperative or only_has(main, _OF_A_CHOICE)
