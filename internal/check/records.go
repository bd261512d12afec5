package check

import (
	"slices"
	"strings"

	"github.com/smokegate/smokegate/internal/document"
	"github.com/smokegate/smokegate/internal/loopx"
	"github.com/smokegate/smokegate/internal/policy"
)

// Records returns the records in a file, outer ones first. An object is a record
// by its schema_version, by its place in another record, by a shape that LoopX is
// known for, or by standing under a top-level key that names a type.
func (c *Checker) Records(file *document.File) []policy.Record {
	if !c.policies.JudgesRecords() {
		return nil
	}
	finder := recordFinder{policies: c.policies}
	for _, root := range file.Documents {
		finder.visit(root, document.Value{}, "")
	}
	return finder.records
}

type recordFinder struct {
	policies *policy.Set
	records  []policy.Record
}

// visit adds the records in value. placed is the type that its place gives it, if any.
func (f *recordFinder) visit(value, parent document.Value, placed string) {
	for _, element := range value.Elements() {
		if element.Kind() == document.Object {
			f.visit(element, parent, placed)
		} else if element.Kind() == document.Array {
			f.visit(element, parent, "")
		}
	}
	if value.Kind() != document.Object {
		return
	}
	var parts policy.Parts
	own := loopx.Variant(ownType(value), value)
	if placed == "" {
		placed = f.policies.Lookalike(own, value)
	}
	// An object whose place or looks say one type and whose tag another is judged as both.
	types := slices.Compact([]string{placed, own})
	inner := parent
	for _, recordType := range types {
		if recordType == "" || loopx.IsSample(value) {
			continue
		}
		f.records, inner = append(f.records, policy.Record{Type: recordType, Value: value, Parent: parent}), value
		if parts == nil {
			parts = f.policies.PartsOf(recordType)
		}
	}
	for key, member := range value.Members() {
		if member.Kind() >= document.Array {
			f.visit(member, inner, parts.Type(key.Text()))
		}
	}
}

// unnamedType stands for a schema_version that is not a name, such as 2 or null.
const unnamedType = "(unnamed)"

func ownType(object document.Value) string {
	tag := object.Get(tagField)
	if tag.Kind() == document.String && tag.Text() != "" {
		return tag.Text()
	}
	if key := object.Key().Text(); object.Parent().Parent().Kind() == document.Missing && namesType(key) {
		return key
	}
	if known := loopx.RecordType(object); known != "" || tag.Kind() == document.Missing {
		return known
	}
	return unnamedType
}

// namesType reports whether key is like some_record_v0.
func namesType(key string) bool {
	stem := strings.TrimRight(key, "0123456789")
	return stem != key && strings.HasSuffix(stem, "_v") && strings.Count(stem, "_") > 1
}
