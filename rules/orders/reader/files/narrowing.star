"""How far the words around an order in an instruction file narrow it.

A word that no list has is let stand almost anywhere. It matters in three places: as the subject ("plugins must not"),
as the object ("never commit secrets"), and after a preposition or a word of condition ("in watch mode").
"""

load(
    "//orders/reader/files/classes.star",
    "CODE",
    "CONDITIONS",
    "ENDS",
    "JOINTS",
    "NEGATIONS",
    "PREPOSITIONS",
    "VERBS",
    "WHOLES",
    "wording",
)
load("//orders/reader/files/words.star", "words_of")
load("//orders/reader/shapes.star", "ends", "fits", "has", "only_has", "opens")
load("//orders/reader/spans.star", "divided", "index_of", "up_to")

# A TOPIC may only say what the order is about. In a CASE it holds when the guard cannot tell.
ALWAYS, TOPIC, CASE = 0, 1, 2

_GENERAL = JOINTS + "in on to for from via as when within anything all these it my general we commands topic whole "
_ERRANDS = "deed thing run use edit write look labour make changes code files goods "

def is_general(phrase):
    """Whether a phrase that opens with a preposition or a condition leaves nothing out: "when committing"."""
    if has(phrase, "if without except") or fits(phrase, "as $|from it "):  # "As Claude" has lost its last word.
        return False
    if not has(phrase, "for to when"):
        return only_has(phrase, _GENERAL)
    is_about_goods = fits(phrase, r"(?:goods|topic) (?:general )?$") and not has(phrase, "path name command in on")
    return is_about_goods or only_has(phrase, _GENERAL + _ERRANDS) and not fits(phrase, r"\b(?:in|on) thing ")

def narrowing(tail):
    """What the words after an object make of its order. A purpose is a TOPIC, and Chinese gives it no preposition."""
    stray = up_to(tail, PREPOSITIONS + CONDITIONS)
    rest = tail[len(stray):]
    is_stray = not only_has(stray, _GENERAL + WHOLES + "changes")
    if is_stray and not (ends(stray, "commands") or text.has_han(stray[0].said) and has(stray, VERBS + "topic look")):
        return CASE  # "`tsc` errors"
    if rest and not is_general(rest):
        return TOPIC if opens(rest, "to") and not has(rest, CONDITIONS + CODE) else CASE
    return TOPIC if is_stray or has(rest, _ERRANDS) else ALWAYS

def _is_of_some_work(grammar, title):
    """ "When working on the docs site", as against "when working in this repository"."""
    tokens = up_to(words_of(grammar, title), ENDS + "comma") if "when" in title.lower() else []
    return not only_has(tokens[index_of(tokens, "on in via"):], _GENERAL + "code files tool")

def case_of_title(grammar, title):
    """Of a heading or a label. "Unless you are asked" narrows nothing, as the guard sees what is asked."""
    if re.test(grammar.wording["general_heading"], title):
        return TOPIC if _is_of_some_work(grammar, title) else ALWAYS
    if re.test(wording()["narrow_case"], title):
        return CASE
    if re.test(wording()["conditional"], title):
        tokens = words_of(grammar, title)
        condition = tokens[index_of(tokens, "if when"):]
        if condition and not is_general(tokens if text.has_han(title) else up_to(condition, ENDS + "comma")):
            return CASE
    is_one_topic = re.test(wording()["narrow_topic"], title) and not re.test(wording()["several_topics"], title)
    return TOPIC if is_one_topic else ALWAYS

def case_before(grammar, before):
    """What the earlier clauses of a sentence make of an order: "if it fails,", "on Windows,", "Releases:"."""
    found, label = ALWAYS, up_to(before, "stop")
    for clause in divided(before, ENDS + "comma"):
        sets_a_case = opens(clause, PREPOSITIONS + CONDITIONS) or ends(clause, "when if earlier")
        condition = clause if sets_a_case else clause[index_of(clause, "if when"):]
        if condition and not is_general(condition):
            found = max(found, TOPIC if ends(before, "stop") and not sets_a_case else CASE)
        elif has(clause, "in for") and not is_general(up_to(clause[index_of(clause, "in for"):], NEGATIONS + "nor")):
            found = max(found, TOPIC)  # "Use `npm ci` in CI, never `npm install`"
    if fits(before, "^command stop ") and before[0].said.startswith("-"):
        return CASE  # It says what a flag does.
    if len(label) < min(5, len(before)) and not has(label, CODE):
        found = max(found, case_of_title(grammar, " ".join([made.said for made in label])))
    return found

def holding(orders, case):
    """Those that hold in a case. What is generated is so in any, and a topic narrows only a ban on everyday work."""
    kept = []
    for order in orders:
        about = order.get("command") or order.get("thing") or "".join(order.get("place", [])[:1])
        is_rare = "branches" in order or about and not re.test(wording()["everyday"], about)
        is_sure = order.get("anyhow") or re.test(wording()["in_any_case"], about)
        if is_sure or case == ALWAYS or case == TOPIC and is_rare:
            kept.append({key: value for key, value in order.items() if key != "anyhow"})
    return kept
