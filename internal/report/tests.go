package report

// Tests is the outcome of testing policies.
type Tests struct {
	Passed int `json:"passed"`
	Failed int `json:"failed"`
}

func (t *Tests) status() Status {
	if t != nil && t.Failed > 0 {
		return Failed
	}
	return Passed
}
