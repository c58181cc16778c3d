package host

import (
	"strings"

	"github.com/focus-guard/focus-guard/engine"
)

const zcode = "zcode"

type zcodeCodec struct{}

func (zcodeCodec) name() string { return zcode }

func (zcodeCodec) owns(named string, fields object) bool {
	return named == "" && fields["hookEventName"] != nil
}

func (zcodeCodec) ignores() []string { return []string{"PermissionRequest"} }

func (zcodeCodec) decode(fields object) (engine.Event, error) {
	event, err := decodeDialect(zcode, fields)
	// A child has no link to its parent, so it is a subagent of its own session.
	if strings.HasPrefix(event.Session, "sess_subagent_") {
		event.Agent = event.Session
	}
	return event, err
}

func (zcodeCodec) encode(event engine.Event, decision engine.Decision, form denialForm) Answer {
	// ZCode shows the person no systemMessage, so a notice also goes to the model, which can pass it on.
	if decision.Action == engine.Pass || decision.Action == engine.Ask {
		decision.Context = lines(decision.Context, decision.Notice)
	}
	return replyDialect{asks: true, failureEvent: true}.encode(event, decision, form)
}
