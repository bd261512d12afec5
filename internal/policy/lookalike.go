package policy

import (
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/open-policy-agent/opa/v1/storage"

	"github.com/smokegate/smokegate/internal/document"
)

// lettersPerSlip is the length of name in which one wrong letter is taken for a slip.
const lettersPerSlip = 8

// Lookalike returns the tabled type that an object of an unknown type was meant to
// be, or "". The names must differ only in case, separators, a slip or a version left
// out, and the object must have most of the fields that the tabled type requires.
// Another version is another type, whose fields may mean something else.
func (s *Set) Lookalike(recordType string, object document.Value) string {
	if recordType == "" || IsOwnType(recordType) || s.tableRow(recordType) != nil {
		return ""
	}
	meant, known := s.lookalikes.Load(recordType)
	if !known {
		meant = s.nearestType(recordType)
		s.lookalikes.Store(strings.Clone(recordType), meant)
	}
	if meant == "" {
		return ""
	}
	required, _ := s.tableRow(meant.(string))["required"].(map[string]any)
	present := 0
	for field := range required {
		if object.Get(field).Kind() != document.Missing {
			present++
		}
	}
	if 2*present <= len(required) {
		return ""
	}
	return meant.(string)
}

func (s *Set) nearestType(name string) string {
	data, _ := s.data()
	table, _ := lookUp(data, storage.Path{"smokegate", "records"})
	rows, _ := table.(map[string]any)
	stem, version := splitVersion(name)
	nearest, least := "", len(stem)/lettersPerSlip+1
	for candidate := range rows {
		other, otherVersion := splitVersion(candidate)
		// Rows without a version name places in a record, which no tag does.
		if otherVersion == "" || version != "" && version != otherVersion {
			continue
		}
		if max(len(stem)-len(other), len(other)-len(stem)) > min(least, len(other)) {
			continue
		}
		if slips := levenshtein.ComputeDistance(stem, other); slips < least || slips == least && candidate < nearest {
			nearest, least = candidate, slips
		}
	}
	return nearest
}

// splitVersion returns a type's name in snake case, and apart from it any version.
func splitVersion(name string) (stem, version string) {
	name = strings.ReplaceAll(strings.ToLower(strings.TrimSpace(name)), "-", "_")
	if stem, versioned := strings.CutSuffix(strings.TrimRight(name, "0123456789"), "_v"); versioned {
		return stem, name[len(stem):]
	}
	return name, ""
}
