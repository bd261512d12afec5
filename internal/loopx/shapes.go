// Package loopx holds all that Go knows of LoopX's formats: the replies and
// records that carry no type tag, the state sections of its Markdown, its reader
// references and its sweep reports. It names and reads them; what they may say
// is for the policies to decide.
package loopx

import (
	"slices"
	"strings"

	"github.com/smokegate/smokegate/internal/document"
)

const tagField = "schema_version"

// replies are the untagged objects that LoopX prints or reads, most specific
// first. Each is known by keys that other tools' files do not combine.
var replies = []struct {
	recordType string
	keys       []string
}{
	{"loopx_status", []string{"attention_queue"}},
	{"loopx_quota_decision", []string{"goal_id", "should_run"}},
	{"loopx_review_packet", []string{"goal_id", "project_agent_handoff"}},
	{"loopx_todo_reply", []string{"ok", "goal_id", "todo_id"}},
	{"loopx_todo_reply", []string{"ok", "goal_id", "todos"}},
	{"content_ops_item_event", []string{"event_id", "action", "expected_state"}},
	// These two should have a tag. Named all the same, they are told so and still judged.
	{"content_ops_surface_v0", []string{"source_items", "draft_items", "publish_gates"}},
	{"content_ops_item_v0", []string{"item_id", "item_kind", "content_digest"}},
	{"loopx_error_reply", []string{"ok", "error"}},
	{"loopx_reply", []string{"ok", "goal_id"}},
	{"loopx_reply", []string{"ok", "runtime_root"}},
	{"loopx_reply", []string{"ok", "registry"}},
}

// RecordType names an object that has no schema_version but has a shape that
// LoopX is known for. It returns "" for any other value. What stands at a fixed
// place in a tagged record is named by the policies' record table instead.
func RecordType(object document.Value) string {
	if object.Kind() != document.Object {
		return ""
	}
	if object.Parent().Kind() == document.Missing {
		return replyType(object)
	}
	return memberType(object)
}

func replyType(object document.Value) string {
	lacks := func(key string) bool { return object.Get(key).Kind() == document.Missing }
	for _, reply := range replies {
		if !slices.ContainsFunc(reply.keys, lacks) {
			return reply.recordType
		}
	}
	return ""
}

// memberType names the decisions of people, which LoopX keeps under a fixed key.
func memberType(object document.Value) string {
	key := object.Key().Text()
	if (key == "human_reward" || key == "operator_gate") && object.Get("decision").Kind() != document.Missing {
		return key
	}
	return ""
}

// Variant names the second shape of a type that has two, and returns any other
// type as it is. LoopX emits an issue meta surface as a list of items; its design
// notes, which people write records from, describe it as a single issue.
func Variant(recordType string, object document.Value) string {
	has := func(key string) bool { return object.Get(key).Kind() != document.Missing }
	if recordType == "issue_meta_surface_v0" && !has("items") && (has("issue_handle") || has("owner_route")) {
		return "issue_meta_record"
	}
	return recordType
}

func tagOf(object document.Value) string { return object.Get(tagField).Text() }

// IsSample reports whether a tagged object documents a record type instead of
// being such a record: it is a capability's index entry for the type, an input
// contract, or the example in such a contract. An example with no placeholder
// among its fields could be used as it stands, and is live.
func IsSample(object document.Value) bool {
	if object.Key().Text() != "minimal_example" {
		return isProtocolEntry(object) || isInputContract(object)
	}
	contract := object.Parent()
	return isInputContract(contract) && tagOf(object) == tagOf(contract) && hasPlaceholder(object)
}

func isProtocolEntry(object document.Value) bool {
	if object.Parent().Key().Text() != "implemented_protocols" {
		return false
	}
	for key := range object.Members() {
		if !slices.Contains([]string{tagField, "module", "doc", "purpose"}, key.Text()) {
			return false
		}
	}
	return object.Kind() == document.Object
}

// isInputContract recognises an object that borrows an input's tag to list the
// input's fields, and holds no list of records as the inputs themselves do.
func isInputContract(object document.Value) bool {
	if !strings.HasSuffix(object.Key().Text(), "input_contract") || !strings.Contains(tagOf(object), "_input_v") {
		return false
	}
	for _, value := range object.Members() {
		for _, element := range value.Elements() {
			if element.Kind() != document.String {
				return false
			}
		}
	}
	return object.Get("allowed_fields").Kind() == document.Array ||
		object.Get("required_evidence_fields").Kind() == document.Array
}

func hasPlaceholder(object document.Value) bool {
	for _, value := range object.Members() {
		if text := value.Text(); strings.HasPrefix(text, "<") && strings.HasSuffix(text, ">") {
			return true
		}
	}
	return false
}
