package report

// Sweep describes the run that produced a report's scenarios.
type Sweep struct {
	// Shard counts from 1, of Shards.
	Shard   int     `json:"shard"`
	Shards  int     `json:"shards"`
	Seconds float64 `json:"seconds"`
	// Programs identifies what ran, since PATH is the one ambient input.
	Programs []Program `json:"programs,omitempty"`
	// UpdatedGoldens lists the golden files that --update wrote.
	UpdatedGoldens []string `json:"updated_goldens,omitempty"`
}

// Program is an executable that a scenario started.
type Program struct {
	Name   string `json:"name"`
	SHA256 string `json:"sha256"`
}
