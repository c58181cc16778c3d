package install

import (
	"encoding/json"
	"slices"
	"testing"

	codec "github.com/focus-guard/focus-guard/cmd/internal/host"
	"github.com/focus-guard/focus-guard/engine"
)

func TestEveryHostHasAnInstallerAndACodec(t *testing.T) {
	installers, codecs := slices.Sorted(slices.Values(hostNames())), slices.Sorted(slices.Values(codec.Names()))
	if !slices.Equal(installers, codecs) {
		t.Errorf("the installers are %v, and the codecs %v", installers, codecs)
	}
}

func TestEveryCanaryIsACallOfItsHost(t *testing.T) {
	for _, h := range hosts() {
		if h.canary == nil {
			continue
		}
		payload, _ := json.Marshal(h.canary("/ws", "ls"))
		event, err := codec.Decode(h.name, payload)
		if err != nil || event.Kind != engine.PreTool || event.Host != h.name {
			t.Errorf("%s: %+v, %v", h.name, event, err)
		}
	}
}
