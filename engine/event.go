package engine

// Kind says what happened in the host.
type Kind string

// The kinds of Event. Rules register their handlers under these names.
const (
	SessionStart Kind = "session_start"
	Prompt       Kind = "prompt"
	PreTool      Kind = "pre_tool"
	PostTool     Kind = "post_tool"
	Stop         Kind = "stop"
	SubagentStop Kind = "subagent_stop"
	// Reply brings the text for a Stop that may follow without any. It cannot be refused.
	Reply Kind = "reply"
	// Interrupt says that the person has broken the turn off. No Stop follows, and open calls may get no result.
	Interrupt Kind = "interrupt"
)

// Event is one thing that happened in an agent's session, in no host's format.
type Event struct {
	Kind Kind
	// Host is the name of the host's codec, such as "claude".
	Host string
	// Tag names the registration that delivered the event, so that an event
	// delivered by two of them counts once.
	Tag string
	// Session is the root session, wherever the host links a subagent to it.
	Session string
	// Agent names the subagent. It is empty for the root agent.
	Agent string
	Cwd   string
	// Model and PermissionMode are in the host's own words, if it gives them.
	Model          string
	PermissionMode string
	// Env is the host's whole environment, where that is not the engine's own.
	Env map[string]string `json:",omitempty"`

	// Source says why a session started ("startup", "resume", "compact"), who wrote
	// a prompt that no human did, or that an interrupt was a no in the host's dialog ("permission_denied").
	// On a Human prompt it is what the host's files show of who wrote it.
	Source string
	// Text is the prompt, or the closing text of a stop.
	Text string
	// HasText is false where the host gives no closing text.
	HasText bool
	// Human is set when, as far as the host can tell, a person wrote the prompt.
	Human bool
	// Rehearsal is set on a call that the host only wants judged, and will not run.
	Rehearsal bool `json:",omitempty"`
	// Resumed is set on a stop that follows a send-back.
	Resumed bool
	// Scheduled holds, at a stop, the prompts that the host will send later on the agent's behalf.
	Scheduled []string

	// Tool is the call of a PreTool or PostTool event.
	Tool Tool
}

// Tool is one tool call, under the host's own tool and argument names.
type Tool struct {
	Name string
	ID   string
	// ParentID is the call that this one is nested in, if any.
	ParentID string
	// Args holds decoded JSON. It is nil if the arguments were not an object.
	Args map[string]any

	// Result is the text that the model got back.
	Result string
	// Status is the host's own word for the outcome, such as "async_launched".
	Status string
	Failed bool
	// ExitCode is nil where the host does not report one.
	ExitCode *int
	// Milliseconds is how long the tool ran, without any wait for permission. It is 0 where the host does not say.
	Milliseconds int
}

// Action is what the host should do with an event.
type Action string

// The actions of a Decision.
const (
	// Pass raises no objection. It is never an approval.
	Pass Action = "pass"
	// Deny refuses a tool call.
	Deny Action = "deny"
	// Ask leaves a tool call to the host's own confirmation dialog.
	Ask Action = "ask"
	// SendBack refuses a closing, so that the agent takes another step.
	SendBack Action = "send_back"
)

// Decision is the guard's answer to an Event.
type Decision struct {
	Action Action `json:"action"`
	// Reason explains any action but Pass.
	Reason string `json:"reason,omitempty"`
	// Context is a note for the model.
	Context string `json:"context,omitempty"`
	// Notice is for the person, through the host's user-facing channel.
	Notice string `json:"notice,omitempty"`
	// Input is the JSON object of arguments with which a passing call is to run instead of its own, or "".
	Input string `json:"input,omitempty"`

	// Statute is the one whose finding decided. Class and Signature are those
	// of the high-risk action behind it, if there is one.
	Statute   string `json:"statute,omitempty"`
	Class     string `json:"class,omitempty"`
	Signature string `json:"signature,omitempty"`
}
