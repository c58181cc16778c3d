package host

import (
	"hash/fnv"
	"reflect"
	"strconv"
	"strings"

	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/internal/plaintext"
)

// This file serves the hosts whose payloads and answers are not in Claude Code's shapes.

// derivedID stands in where a host gives a call no id, so that two registrations know it for the same call.
// The moment, which both are told, sets it apart from an earlier call with the same arguments.
func derivedID(tool engine.Tool, moment any) string {
	hash := fnv.New64a()
	hash.Write(plaintext.JSON([]any{moment, tool.Args}))
	return strconv.FormatUint(hash.Sum64(), 16)
}

// arguments reads a call's arguments, which some events give as JSON inside a string.
func arguments(value any) object {
	if text, isText := value.(string); isText {
		fields, _ := parse([]byte(text))
		return fields
	}
	return asObject(value)
}

func unwrapped(text, opening, closing string) string {
	inner, opened := strings.CutPrefix(text, opening)
	if inner, closed := strings.CutSuffix(inner, closing); opened && closed {
		return inner
	}
	return text
}

func wordsForModel(decision engine.Decision) string {
	if decision.Action == engine.Pass {
		return decision.Context
	}
	return lines(decision.Reason, decision.Context)
}

// denial always prints the host's JSON, since some hosts lose a reason that is on stderr alone.
func denial(reply any, reason string, form denialForm) Answer {
	if form == byJSON {
		return Answer{Stdout: plaintext.JSON(reply)}
	}
	return Answer{Stdout: plaintext.JSON(reply), Stderr: []byte(reason + "\n"), Status: denied}
}

func unlessEmpty(reply any) Answer {
	if reflect.ValueOf(reply).IsZero() {
		return Answer{}
	}
	return Answer{Stdout: plaintext.JSON(reply)}
}
