//go:build realhosts

package realhosts

import (
	"encoding/json"
	"strings"
)

type object = map[string]any

// modelAPI says a move as one provider does: in one piece, and as the events of a stream.
type modelAPI func(next move, id, model string) (whole object, events []object)

func apiAt(path string) modelAPI {
	switch {
	case strings.HasSuffix(path, "/messages"):
		return anthropicMessages
	case strings.HasSuffix(path, "/chat/completions"):
		return openAIChat
	case strings.HasSuffix(strings.ToLower(path), "generatecontent"):
		return geminiContent
	}
	return nil
}

func (next move) encodedArgs() string {
	data, _ := json.Marshal(next.args)
	return string(data)
}

func anthropicMessages(next move, id, model string) (object, []object) {
	usage, stop := object{"input_tokens": 100, "output_tokens": 5}, "end_turn"
	block, empty := object{"type": "text", "text": next.text}, object{"type": "text", "text": ""}
	delta := object{"type": "text_delta", "text": next.text}
	if next.tool != "" {
		call := func(input object) object {
			return object{"type": "tool_use", "id": "toolu_" + id, "name": next.tool, "input": input}
		}
		block, empty, stop = call(next.args), call(object{}), "tool_use"
		delta = object{"type": "input_json_delta", "partial_json": next.encodedArgs()}
	}
	message := func(stop any, content []object) object {
		return object{
			"id": "msg_" + id, "type": "message", "role": "assistant", "model": model,
			"content": content, "stop_reason": stop, "usage": usage,
		}
	}
	return message(stop, []object{block}), []object{
		{"type": "message_start", "message": message(nil, []object{})},
		{"type": "content_block_start", "index": 0, "content_block": empty},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
		{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": usage},
		{"type": "message_stop"},
	}
}

func openAIChat(next move, id, model string) (object, []object) {
	message, stop := object{"role": "assistant", "content": next.text}, "stop"
	if next.tool != "" {
		function := object{"name": next.tool, "arguments": next.encodedArgs()}
		call := object{"index": 0, "id": "call_" + id, "type": "function", "function": function}
		message, stop = object{"role": "assistant", "content": nil, "tool_calls": []object{call}}, "tool_calls"
	}
	completion := func(kind, key string, content object, finish any) object {
		return object{
			"id": "chat_" + id, "object": kind, "created": 1, "model": model,
			"choices": []object{{"index": 0, key: content, "finish_reason": finish}},
			"usage":   object{"prompt_tokens": 100, "completion_tokens": 5, "total_tokens": 105},
		}
	}
	return completion("chat.completion", "message", message, stop), []object{
		completion("chat.completion.chunk", "delta", message, nil),
		completion("chat.completion.chunk", "delta", object{}, stop),
	}
}

func geminiContent(next move, _, _ string) (object, []object) {
	part := object{"text": next.text}
	if next.tool != "" {
		part = object{"functionCall": object{"name": next.tool, "args": next.args}}
	}
	content := object{"role": "model", "parts": []object{part}}
	whole := object{
		"candidates":    []object{{"index": 0, "content": content, "finishReason": "STOP"}},
		"usageMetadata": object{"promptTokenCount": 100, "candidatesTokenCount": 5, "totalTokenCount": 105},
	}
	return whole, []object{whole}
}
