package report

// Premerge is the evidence about one change.
type Premerge struct {
	// Inherited findings are on the base too; Fixed ones are only there.
	Inherited []Finding `json:"inherited,omitempty"`
	Fixed     []Finding `json:"fixed,omitempty"`
}
