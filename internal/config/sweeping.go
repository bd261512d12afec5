package config

// Sweeping says which scenarios exist and how a run treats them.
type Sweeping struct {
	// Setup lists commands that run once in each work tree, before any scenario.
	Setup [][]string `yaml:"setup"`
}
