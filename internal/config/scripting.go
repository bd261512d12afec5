package config

// Scripting describes the world that a scenario runs in.
type Scripting struct {
	// Path lists folders of the work tree that go ahead of the caller's PATH.
	Path []string `yaml:"path"`
}
