package smokegate.gates.experiments_test

import future.keywords.not

import data.smokegate.gates.experiments
import data.smokegate.given

# Answers without a text are not shown.
_said contains answer if {
	some answer in experiments.answers
	not answer.text == ""
}

test_pack_off if {
	record := given.record("domain_pack_contract_v0", {
		"pack": "ml",
		"enabled": false,
		"allowed_actions": ["read_metrics"],
		"disabled_actions": ["launch_job"],
	})
	_said == {
		{"question": "blocked", "subject": "ml", "text": "launch job"},
		{
			"question": "waiting",
			"who": "the owner",
			"subject": "ml",
			"text": "Enable this domain pack, or leave it off",
		},
	} with input as record
}

test_pack_on if {
	record := given.record("domain_pack_contract_v0", {
		"pack": "ml",
		"enabled": true,
		"allowed_actions": ["read_metrics"],
	})
	_said == {
		{"question": "agent", "subject": "ml", "text": "read metrics"},
	} with input as record
}

test_result if {
	record := given.record("ml_experiment_result_v0", {
		"experiment_id": "e",
		"primary_metric": "auc",
		"primary_metric_status": "improved",
		"guardrail_status": "clean",
	})
	_said == {
		{"question": "validation", "subject": "e", "text": "auc against the baseline: improved; guardrails: clean"},
	} with input as record
}

test_task if {
	record := given.record("volc_mlp_task_packet_v0", {
		"observable_handle": {"task_id": "t"},
		"poll_contract": {"allowed_observations": ["task_state"]},
	})
	_said == {
		{"question": "handles", "subject": "t", "text": "an external task"},
		{"question": "meanwhile", "subject": "t", "text": "Poll task state"},
	} with input as record
}

test_compact_artifact if {
	record := given.record("benchmark_artifact_path_classification_v0", {
		"basename": "a.json",
		"allowed_to_read": true,
	})
	_said == {
		{"question": "handles", "subject": "a.json", "text": "a compact artifact that may be read"},
	} with input as record
}

test_raw_artifact if {
	record := given.record("benchmark_artifact_path_classification_v0", {
		"basename": "a.log",
		"allowed_to_read": false,
	})
	_said == {
		{"question": "never_publish", "subject": "a.log", "text": "A raw or private artifact"},
	} with input as record
}
