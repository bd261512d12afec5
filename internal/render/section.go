package render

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
