package config

// Reviewing holds a project's conventions for changes and documents.
type Reviewing struct{}
