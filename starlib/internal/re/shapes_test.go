package re

import (
	"testing"

	"github.com/focus-guard/focus-guard/starlib/internal/startest"
)

func TestShapes(t *testing.T) {
	startest.Run(t, startest.World(t, nil), Module(), `
shapes = [
    dict(hints = ["key_"], pattern = r"KEY_\w{8}", unless = ["xxxx"]),
    dict(hints = ["@"], pattern = r":\w+@", unless = []),
]
filler = "key_ İ " * 300
for content, want in {
    "a\r\nKEY_12345678\r\n": True, filler + "KEY_12345678" + filler: True, "KEY_XXXXXXXX KEY_12345678": True,
    "a@b\n@\nme:word@host": True, "a@b @@": False, "KEY_12345678": True, "ke": False,
    "": False, filler: False, "KEY_XXXXXXXX": False, "KEY_1234\n5678": False,
}.items():
    assert.eq((content[:40], re.any_shape(shapes, content)), (content[:40], want))
`)
}
