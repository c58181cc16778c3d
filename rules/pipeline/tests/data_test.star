# What a rule reads of tables and settings, which are decoded piece by piece.

_ROWS = """
[schema.pet]
index = ["home"]
gather = ["eats", "fears"]
keys = { home = "strings", eats = "strings", fears = "strings" }

[pet.cat]
home = "flat"
eats = ["fish", "mice"]
fears = "dogs"

[pet.dog]
home = ["flat", "yard"]
eats = "fish"
"""

_SETTINGS = r"""
[pets]
name = "a,\n\"size\":1"
size = 3
'odd "key"' = true
bowls = { water = [1, 2] }
"""

def _expect(expression, want):
    """Has a rule refuse a call if the expression has that value."""
    rule = """
def _check(ctx, call):
    pets = ctx.settings.pets
    return deny("pets") if (%s) == %r else None

statute("pets", check = {"pre_tool": _check})
""" % (expression, want)
    s = session(rules = {
        "pets/pets.star": rule,
        "pets/pets.toml": _ROWS,
        "pets/settings.toml": _SETTINGS,
        "pets/messages/en.toml": 'pets = "as expected"',
    })
    assert.denied(s.shell("ls"), by = "pets")

def test_gather_leaves_out_a_key_that_a_row_lacks():
    gathered = 'tables.gather("pet"), tables.gather("pet", "home", "yard"), tables.gather("pet", "home", "sea")'
    _expect(gathered, ({"eats": ["fish", "mice"]}, {"eats": ["fish"]}, {}))

def test_a_setting_is_the_same_alone_and_in_its_table():
    alone = """pets.size, pets.name, pets.bowls.water, pets.get("siz"), pets['odd "key"'], len(pets), pets.size"""
    _expect(alone, (3, 'a,\n"size":1', [1, 2], None, True, 4, 3))
