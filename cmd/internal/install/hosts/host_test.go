package hosts

import (
	"encoding/json"
	"slices"
	"testing"

	codec "github.com/focus-guard/focus-guard/cmd/internal/host"
	"github.com/focus-guard/focus-guard/engine"
)

func TestEveryHostHasAnInstallerAndACodec(t *testing.T) {
	installers, codecs := slices.Sorted(slices.Values(Names())), slices.Sorted(slices.Values(codec.Names()))
	if !slices.Equal(installers, codecs) {
		t.Errorf("the installers are %v, and the codecs %v", installers, codecs)
	}
}

func TestEveryCanaryIsACallOfItsHost(t *testing.T) {
	for _, h := range All() {
		if h.Canary == nil {
			continue
		}
		payload, _ := json.Marshal(h.Canary("/ws", "ls"))
		event, err := codec.Decode(h.Name, payload)
		if err != nil || event.Kind != engine.PreTool || event.Host != h.Name {
			t.Errorf("%s: %+v, %v", h.Name, event, err)
		}
	}
}
