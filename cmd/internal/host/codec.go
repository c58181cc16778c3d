package host

import (
	"fmt"
	"slices"
	"strings"

	"github.com/focus-guard/focus-guard/engine"
)

// codec is all that the guard knows of one host's wire format.
type codec interface {
	name() string
	// owns reports whether a payload is this host's although --host does not say
	// so. named is that flag: empty, or a host whose settings this one also reads.
	// It goes by the payload alone, because most hosts set CLAUDE_* variables.
	owns(named string, fields object) bool
	// decode returns an *UnknownEventError for an event that it has no use for,
	// and an empty Kind for one that it knowingly drops. With any other error it
	// still returns the Kind, if the payload got that far.
	decode(fields object) (engine.Event, error)
	// ignores lists the events that the host sends and the guard has no use for.
	ignores() []string
	encode(event engine.Event, decision engine.Decision, form denialForm) Answer
}

// codecs is the registry. Of two that own a payload, the earlier gets it.
var codecs = []codec{
	zcodeCodec{},
	cursorCodec{},
	dshCodec{},
	bridgeCodec{},
	claudeCodec{},
	codexCodec{},
	opencodeCodec{},
	copilotCodec{},
	geminiCodec{},
	qwenCodec{},
}

// Names lists the hosts that have a codec.
func Names() []string {
	names := make([]string, len(codecs))
	for i, c := range codecs {
		names[i] = c.name()
	}
	return names
}

// codecNamed takes no name for Claude Code, whose protocol the others imitate.
func codecNamed(name string) (codec, error) {
	if name == "" {
		return claudeCodec{}, nil
	}
	for _, c := range codecs {
		if c.name() == name {
			return c, nil
		}
	}
	return claudeCodec{}, fmt.Errorf("unknown host %q: want one of %s", name, strings.Join(Names(), ", "))
}

// ownerOf returns the codec of the host that sent a payload, which is presumed unless another owns it.
func ownerOf(fields object, named string, presumed codec) codec {
	for _, c := range codecs {
		if c.owns(named, fields) {
			return c
		}
	}
	return presumed
}

func someHostSends(event string) bool {
	return slices.ContainsFunc(codecs, func(c codec) bool { return slices.Contains(c.ignores(), event) })
}
