// Package redact is the one place that takes secrets, local paths and private
// addresses out of what smokegate writes.
package redact

import (
	"path/filepath"
	"strings"

	"github.com/smokegate/smokegate/internal/config"
)

// Redactor redacts for one project. It is safe for concurrent use.
type Redactor struct {
	root string
}

// New returns the Redactor of the project that cfg describes.
func New(cfg *config.Config) *Redactor {
	return &Redactor{root: cfg.Root}
}

// Text returns text with paths made relative to the project's root.
func (r *Redactor) Text(text string) string {
	if r.root == "" {
		return text
	}
	return strings.ReplaceAll(text, r.root+string(filepath.Separator), "")
}
