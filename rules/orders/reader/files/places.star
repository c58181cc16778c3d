"""Makes the orders of a ban on changing or committing files."""

load("//orders/reader/changing.star", "commit_orders", "may_grow", "place_orders", "places_in")
load("//orders/reader/files/classes.star", "PREPOSITIONS", "WHOLES", "wording")
load("//orders/reader/files/narrowing.star", "CASE", "narrowing")
load("//orders/reader/files/objects.star", "NAMES", "POINTING", "phrases_in")
load("//orders/reader/files/subjects.star", "is_one_file", "paths_meant")
load("//orders/reader/shapes.star", "ends", "fits", "has", "only_has", "opens")
load("//orders/reader/spans.star", "index_of", "index_past", "up_to", "without")

def _is_of_files(ban):
    return any([re.test(wording()["of_files"], made.said) for made in ban.verbs])

def _is_broad(place):
    return re.test(wording()["broad_place"], place.said) or re.test(wording()["language"], place.said)

def _is_all_of_it(ban, nouns, place):
    """ "The fixtures in `data/`" are all of it. "The version in `app.yml`" and "signatures in `pkg/`" are not."""
    if only_has(nouns, WHOLES + "thing changes whole") and not has(nouns, "goods"):
        return True
    if is_one_file(place) or _is_broad(place) or has(nouns, "name wh other"):
        return False
    if re.test(wording()["part_of_a_file"], "".join([made.said.replace(" ", "") + " " for made in nouns[-3:]])):
        return False
    if has(nouns, "generated") or "existing" in ban.marks:
        return True
    is_named_so = any([made.said.lower().rstrip("s") in place.said.lower() for made in nouns if len(made.said) > 3])
    are_files = "by_hand" in ban.marks or ends(nouns, "files folder thing code")
    return not has(nouns, "from for via is it") and (is_named_so or are_files or _is_of_files(ban))

def _naming(ban, phrase, is_generated):
    """The tokens that name the files of a phrase, or [] if it speaks of a part of them, or of a case."""
    before, names, after = phrase.before, phrase.names, phrase.after
    if fits(after, r"^(?:files |folder |code |word )?(?:in|such) (?:path|name) "):  # "`*.go` files in `api/`"
        end = index_past(after, "path name", index_of(after, "path name"))
        if ends(names, "name") and is_one_file(after[end - 1]):
            return []
        names, after = names + after[:end], after[end:]
    stray = up_to(after, PREPOSITIONS)
    is_of_another = has(before, "person") or ends(before, "from via for see as")  # "the user's `db/`"
    if is_of_another or narrowing(after[len(stray):]) and not is_generated:
        return []
    is_of_a_purpose = fits(before, r"\w to (?:word|make|pass|fix|spare|work) ")  # "Don't bend code to suit tests"
    if is_of_a_purpose or names[0].value in ("tests", "snapshots") and ends(before, "word files"):  # "failing tests"
        return []
    nouns = (up_to(before, "in to on such") if has(before, "in to on such") else []) + stray
    if only_has(ban.verbs, "create write"):  # "Never add `debugger`" is about what files hold.
        are_files = only_has(before + stray, "files anything folder within in to on")
        is_named = without(nouns, "within") or opens(names, "path") and not has(before, "in to on")
        return names if are_files and is_named else []
    is_a_folder = names[-1].said.endswith("/") and not _is_broad(names[-1])
    is_example = ends(before, "such") and (is_generated or is_a_folder or ends(nouns, WHOLES + "thing"))
    return names if is_example or _is_all_of_it(ban, nouns, names[-1]) else []

def _may_be_there(grammar, term):
    """A bare word, such as `width`, is a name in the code unless it is on disk."""
    is_named_like_one = re.test(wording()["bare_file"], term) or re.test(wording()["sure_path"], term)
    return is_named_like_one or not re.test(r"^[\w-]+$", term) or files.stat(grammar.file.folder + "/" + term)

def _orders(grammar, ban, naming, is_generated, by_hand):
    orders, is_editing = [], has(ban.verbs, "edit update fix") and not has(ban.verbs, "create write")
    for place in places_in([made for made in naming if ban.how != "appendonly" or not is_one_file(made)]):
        if ban.how == "appendonly" and not may_grow(grammar, place, []):
            continue  # "`src/events/` - append-only" says what its code does.
        if not all([_may_be_there(grammar, term) for term in place]):
            continue
        if by_hand and len(place) == 1 and re.test(wording()["language"], place[0]):
            continue  # "Never edit the `.s` files by hand" means the generated ones, which their headers tell apart.
        place = ["./" + place[0]] if "rooted" in ban.marks and re.test(r"^[\w-][\w.-]*/?$", " ".join(place)) else place
        grows = is_editing and not is_generated and may_grow(grammar, place, ban.after[:3])
        orders += place_orders(place, ban.verbs, by_hand, "existing" in ban.marks or ban.how == "appendonly" or grows)
    spared = [place for made in ban.spared for place in places_in([made])]
    more = dict(anyhow = is_generated) | (dict(spared = spared) if ban.spared else {})
    return [order | more for order in orders]

def _pointed_at(ban, sentences):
    nouns = up_to(ban.objects, "for from via as before when")
    if narrowing(ban.objects[len(nouns):]) or only_has(ban.verbs, "create"):
        return []
    if not only_has(nouns, POINTING):  # "Never edit the client by hand" is said of what is generated.
        return paths_meant(sentences, ["product"]) if has(nouns, "generated") or "by_hand" in ban.marks else []
    if fits(ban.before, "^thing stop $") and "by_hand" in ban.marks:
        return ban.before[:1]
    is_whole = has(nouns, "files file folder") or not nouns and not has(ban.before, "within")
    are_files = is_whole or _is_of_files(ban) or "by_hand" in ban.marks
    return paths_meant(sentences, ["product", "subject"] + (["holder"] if are_files else []))

def change_orders(grammar, ban, sentences, is_of_products):
    """is_of_products says that the block speaks of something generated, whose generator may well run."""
    by_hand = is_of_products or "by_hand" in ban.marks
    if ban.how == "protected" and not has(ban.objects, "files folder"):
        return []  # by a login, say
    if not has(ban.objects, NAMES + "thing"):
        naming = _pointed_at(ban, sentences)
        if ban.how == "readonly" and naming and is_one_file(naming[0]) and not is_of_products:
            return []  # "`repo.go` - read-only" says what its code does.
        return _orders(grammar, ban, naming, naming == paths_meant(sentences, ["product"]), by_hand)
    orders, gives_that_reason = [], fits(ban.after, r"^\w+ (?:it |these |files )*(?:is )?generated ")
    for phrase in [phrase for phrase in phrases_in(ban.objects) if phrase.names]:
        is_generated = gives_that_reason or has(phrase.before + phrase.after, "generated")
        is_product = re.test(grammar.wording["generated_path"], phrase.names[-1].said)

        # "The generated files in api/" are not all of api/. Their headers tell them apart.
        if is_product or not (has(phrase.before, "generated") and ends(phrase.before, "in")):
            orders += _orders(grammar, ban, _naming(ban, phrase, is_generated), is_generated, by_hand)
    return orders

def kept_out_of_commits(ban, sentences):
    """The orders of "never commit `.env`", and of "`.env` - never commit"."""
    if only_has(ban.objects, POINTING + "tool"):
        is_of_the_deed = "told" in ban.marks or has(ban.objects, "changes")
        private = [made for said in sentences[-2:] for made in said if re.test(wording()["private_file"], made.said)]
        meant = paths_meant(sentences, ["product", "subject", "holder"]) or private[-1:]
        return [] if is_of_the_deed else commit_orders(meant)
    orders = []
    for phrase in phrases_in(ban.objects):
        is_part = has(phrase.before, PREPOSITIONS) and not fits(phrase.before, r"^(?:files |anything |all )+in $")
        is_some = ends(phrase.before, "word") and any(["*" in made.said.rstrip("*") for made in phrase.names])
        if not (is_part or is_some) and narrowing(without(phrase.after, "tool")) < CASE:
            orders += commit_orders(phrase.names)
    return orders
