package report

// Health is what the joined shards of a sweep show.
type Health struct {
	// Causes groups the red scenarios, largest group first.
	Causes []Cause `json:"causes,omitempty"`
	// The remaining fields list scenario IDs.
	Slow         []string `json:"slow,omitempty"`
	NearLimit    []string `json:"near_limit,omitempty"`
	NewlyFailing []string `json:"newly_failing,omitempty"`
	StillFailing []string `json:"still_failing,omitempty"`
	Fixed        []string `json:"fixed,omitempty"`
	Flaky        []string `json:"flaky,omitempty"`
}

// Cause is a failure that one or more scenarios share.
type Cause struct {
	Signature string   `json:"signature"`
	Scenarios []string `json:"scenarios"`
}
