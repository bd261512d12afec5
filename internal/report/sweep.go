package report

import (
	"crypto/sha256"
	"fmt"
	"slices"
)

// Sweep describes the run that produced a report's scenarios.
type Sweep struct {
	// Shard counts from 1, of Shards. An unsharded run is 1 of 1.
	Shard  int `json:"shard"`
	Shards int `json:"shards"`
	// Assigned counts the scenarios that the plan gave to this shard.
	Assigned int     `json:"assigned"`
	Plan     Plan    `json:"plan"`
	Seconds  float64 `json:"seconds"`
	// Unguarded says why changes to tracked files were not watched for.
	Unguarded string `json:"unguarded,omitempty"`
	// Programs identifies what ran, since PATH is the one ambient input.
	Programs []Program `json:"programs,omitempty"`
	// UpdatedGoldens lists the golden files that --update wrote.
	UpdatedGoldens []string `json:"updated_goldens,omitempty"`
}

// Plan is what every shard of one sweep has in common. It holds digests so that
// its size does not grow with the fleet.
type Plan struct {
	// Scenarios counts the scenarios of all shards.
	Scenarios int `json:"scenarios"`
	// Split is the SplitDigest of those scenarios.
	Split string `json:"split"`
	// Content is a digest of their scripts and of how each is run.
	Content string `json:"content"`
}

// SplitDigest identifies a set of scenarios and the shard of each, in any order.
func SplitDigest(scenarios []Scenario) string {
	lines := make([]string, len(scenarios))
	for i := range scenarios {
		// Going through runes replaces invalid UTF-8 as writing JSON does.
		lines[i] = fmt.Sprintf("%q %d\n", string([]rune(scenarios[i].ID)), scenarios[i].Shard)
	}
	slices.Sort(lines)
	digest := sha256.New()
	for _, line := range lines {
		digest.Write([]byte(line))
	}
	return fmt.Sprintf("%.8x", digest.Sum(nil))
}

// Program is an executable that a scenario started.
type Program struct {
	Name   string `json:"name"`
	SHA256 string `json:"sha256"`
}
