package loopx

import (
	"maps"
	"testing"

	"github.com/smokegate/smokegate/internal/config"
	"github.com/smokegate/smokegate/internal/document"
)

// labelObjects returns the label of every object in a JSON text that gets one, by pointer.
func labelObjects(t *testing.T, text string, label func(document.Value) string) map[string]string {
	t.Helper()
	file, err := document.Parse("test.json", text, document.JSON, config.Default("").Limits)
	if err != nil {
		t.Fatal(err)
	}
	labels := map[string]string{}
	var walk func(document.Value)
	walk = func(value document.Value) {
		if name := label(value); name != "" {
			labels[value.Pointer()] = name
		}
		for _, member := range value.Members() {
			walk(member)
		}
		for _, element := range value.Elements() {
			walk(element)
		}
	}
	walk(file.Documents[0])
	return labels
}

func TestRecordType(t *testing.T) {
	for text, want := range map[string]map[string]string{
		`{"ok": true, "runtime_root": "r", "attention_queue": {}}`:    {"": "loopx_status"},
		`{"ok": false, "goal_id": "g", "should_run": false}`:          {"": "loopx_quota_decision"},
		`{"ok": true, "goal_id": "g", "project_agent_handoff": null}`: {"": "loopx_review_packet"},
		`{"ok": true, "goal_id": "g", "todos": []}`:                   {"": "loopx_todo_reply"},
		`{"ok": true, "goal_id": "g", "todo_id": "t"}`:                {"": "loopx_todo_reply"},
		`{"ok": false, "goal_id": "g", "error": "no"}`:                {"": "loopx_error_reply"},
		`{"event_id": "e", "action": "skip", "expected_state": "x"}`:  {"": "content_ops_item_event"},
		`{"ok": true, "registry": "r", "human_reward": {"decision": "go"}, "operator_gate": {"open": 1}}`: {
			"": "loopx_reply", "/human_reward": "human_reward",
		},
		`{"name": "app", "publishConfig": {"registry": "r"}, "error": "e"}`: {},
		`{"ok": true, "goals": [{"goal_id": "g", "should_run": true}]}`:     {},
		`{"reply": {"ok": false, "error": "no"}}`:                           {},
	} {
		if got := labelObjects(t, text, RecordType); !maps.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

func TestOnlyASurfaceOfOneIssueIsAVariant(t *testing.T) {
	const tag = `{"schema_version": "issue_meta_surface_v0", `
	for text, want := range map[string]string{
		tag + `"issue_handle": "#7"}`:                         "issue_meta_record",
		tag + `"owner_route": "docs"}`:                        "issue_meta_record",
		tag + `"owner_route": "docs", "items": []}`:           "issue_meta_surface_v0",
		tag + `"item_count": 1}`:                              "issue_meta_surface_v0",
		`{"schema_version": "note_v0", "issue_handle": "#7"}`: "note_v0",
	} {
		got := labelObjects(t, text, func(object document.Value) string { return Variant(tagOf(object), object) })
		if got[""] != want {
			t.Errorf("%s: got %q, want %q", text, got[""], want)
		}
	}
}

func TestOnlyDocumentationIsASample(t *testing.T) {
	const (
		tag      = `"schema_version": "note_input_v0", `
		contract = `{"input_contract": {` + tag + `"allowed_fields": ["title"], `
	)
	label := func(value document.Value) string {
		if IsSample(value) {
			return "sample"
		}
		return ""
	}
	onlyContract := map[string]string{"/input_contract": "sample"}
	for text, want := range map[string]map[string]string{
		contract + `"minimal_example": {` + tag + `"title": "<title>"}}}`: {
			"/input_contract": "sample", "/input_contract/minimal_example": "sample",
		},
		contract + `"minimal_example": {` + tag + `"title": "real"}}}`:                  onlyContract,
		contract + `"minimal_example": {"schema_version": "gate_v0", "title": "<x>"}}}`: onlyContract,
		contract + `"sources": [{"trust": "verified"}]}}`:                               {},
		`{"implemented_protocols": [{` + tag + `"doc": "a.md"}, {` + tag + `"status": "approved"}]}`: {
			"/implemented_protocols/0": "sample",
		},
		`{"minimal_example": {` + tag + `"title": "<title>"}}`:                            {},
		`{"input_contract": {` + tag + `"title": "<title>"}}`:                             {},
		`{"input_contract": {"schema_version": "gate_v0", "allowed_fields": ["status"]}}`: {},
		`{` + tag + `"allowed_fields": ["title"]}`:                                        {},
	} {
		if got := labelObjects(t, text, label); !maps.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}
