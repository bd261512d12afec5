package render

import (
	"fmt"
	"strings"

	"github.com/smokegate/smokegate/internal/report"
)

// section is a titled part of a report that the formats for people (text,
// Markdown, HTML) each draw in their own way. Every string in it is plain text.
type section struct {
	title string
	// lines are shown first, as a list.
	lines []string
	// header names the columns of rows.
	header []string
	rows   [][]string
	// code is shown last, verbatim; diff says that it is a unified diff.
	code string
	diff bool
}

// sectionMakers lists, in the order shown, what each command adds to the
// notices and the verdict. A maker returns nothing for another command's report.
var sectionMakers = []func(*report.Report) []section{
	inputSections,
}

func sections(r *report.Report) []section {
	var all []section
	for _, maker := range sectionMakers {
		for _, s := range maker(r) {
			if len(s.lines) > 0 || len(s.rows) > 0 || s.code != "" {
				all = append(all, s)
			}
		}
	}
	return all
}

func inputSections(r *report.Report) []section {
	waived := section{title: "Waived", header: []string{"Place", "Rule", "Reason"}}
	for i := range r.Waived {
		f := &r.Waived[i]
		waived.rows = append(waived.rows, []string{report.Place(f.File, f.Line, f.Column), f.Rule, f.WaiverReason})
	}
	if r.Inputs == nil {
		return []section{waived}
	}
	generic := section{title: "Record types that only the generic rules judged"}
	if types := r.Inputs.TypesWithoutRules; len(types) > 0 {
		generic.lines = []string{abridge(types)}
	}
	return []section{waived, generic}
}

// abridge joins the first few names and counts the rest.
func abridge(names []string) string {
	const shown = 10
	if len(names) <= shown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}
